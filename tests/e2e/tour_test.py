"""The platformer and the timeline under real input, reached by the demo's own tabs."""

from window import Failure, open_scene


def the_player_runs_and_jumps_onto_a_ledge(window):
    window.xdotool("key", "F3")
    window.expect("name", "Platformer")
    window.expect("get_node('Player').is_on_floor()", True)
    with window.holding("a"):
        window.expect("get_node('Player').is_on_wall()", True)
    window.ask("get_node('Player').set_position(Vector2(220, 622))")
    for key, height in (("space", 495), ("s", 623)):
        window.expect("get_node('Player').is_on_floor()", True)
        window.xdotool("key", key)
        window.expect("[round(get_node('Player').position.y), get_node('Player').is_on_floor()]", [height, True])


def the_timeline_scrubs_and_replays_alike(window):
    window.click((545, 38))
    window.expect("name", "Timeline")
    window.click((700, 560))
    window.expect("history.frame > 90", True)
    window.click((140, 682))
    window.expect("history.frame < 30", True)
    window.xdotool("key", "space")
    window.expect("history.replayed > 60", True)
    if window.ask("history.mismatches") != 0:
        raise Failure("a replayed frame had another hash")


with open_scene("battle") as demo:
    demo.run_tests(
        the_player_runs_and_jumps_onto_a_ledge,
        the_timeline_scrubs_and_replays_alike,
    )
