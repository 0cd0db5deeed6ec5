"""The guides to crowds and bullets, as they end in an empty project."""

from pathlib import Path

from window import open_project

HORDE = "get_node('Horde')"


def boxed_members_obey_a_click(window):
    window.ask("get_node('Shots').set_physics_process(false)")
    window.drag((10, 10), (700, 100))
    window.expect("get_node('Orders').chosen.size() > 10", True)
    window.click(window.on_screen("Vector2(300, 20)"))
    window.expect(f"{HORDE}.find_nearest(Vector2(300, 20), 16) in get_node('Orders').chosen", True)


def the_horde_gets_round_the_wall_and_bites(window):
    window.ask(f"{HORDE}.set_speed(240)")
    window.expect("get_node('Player').modulate.g", 0)


def shots_thin_it(window):
    window.ask("get_node('Shots').set_physics_process(true)")
    window.expect(f"{HORDE}.get_count() < 950 and {HORDE}.get_count() == {HORDE}.health.size()", True)


with open_project(Path(__file__).with_name("guides"), "res://guides.tscn") as game:
    game.run_tests(boxed_members_obey_a_click, the_horde_gets_round_the_wall_and_bites, shots_thin_it)
