"""The skirmish, the platformer and the timeline under real input, reached by the demo's own tabs."""

from window import Failure, open_scene

SELECTION = "commander.selection.keys()"
# The middle of a blue squad that the camera starts on.
UNIT = 1555


def the_skirmish_has_events_and_pauses(window):
    window.expect("enters > 0 and hits > 0", True)
    window.xdotool("key", "space")
    window.expect("is_physics_processing()", False)


def a_click_picks_the_hovered_unit(window):
    window.click(window.on_screen(f"armies.positions[{UNIT}]"))
    window.expect(f"[commander.hovered, {SELECTION}]", [UNIT, [UNIT]])


def the_panel_blocks_clicks(window):
    window.click((1100, 100))
    window.expect(f"[commander.hovered, {SELECTION}]", [-1, [UNIT]])


def a_box_picks_after_a_zoom(window):
    before = window.ask("get_node('Camera').zoom.x")
    window.click(window.on_screen(f"armies.positions[{UNIT}]"), button=4)
    window.expect(f"get_node('Camera').zoom.x > {before + 0.01}", True)
    window.drag(*(window.on_screen(f"armies.positions[{unit}]") for unit in (UNIT, UNIT + 11)))
    window.expect(f"probe.sorted({SELECTION})", [UNIT, UNIT + 1, UNIT + 10, UNIT + 11])


def the_player_runs_and_jumps_onto_a_ledge(window):
    window.xdotool("key", "2")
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
    window.click((395, 38))
    window.expect("name", "Timeline")
    window.click((700, 560))
    window.expect("history.frame > 90", True)
    window.click((140, 682))
    window.expect("history.frame < 30", True)
    window.xdotool("key", "space")
    window.expect("history.replayed > 60", True)
    if window.ask("history.mismatches") != 0:
        raise Failure("a replayed frame had another hash")


with open_scene("skirmish") as demo:
    demo.run_tests(
        the_skirmish_has_events_and_pauses,
        a_click_picks_the_hovered_unit,
        the_panel_blocks_clicks,
        a_box_picks_after_a_zoom,
        the_player_runs_and_jumps_onto_a_ledge,
        the_timeline_scrubs_and_replays_alike,
    )
