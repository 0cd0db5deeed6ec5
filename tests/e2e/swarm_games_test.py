"""The battle and the survivors game under real input, and what their swarms draw."""

from window import open_scene

ALIVE = "probe.sorted(Array(selection))"


def set_the_stage(window):
    """Three blue soldiers stand alone, and nothing more happens unless the test does it."""
    window.expect("blue.get_count() > 0", True)
    for change in ("set_physics_process(false)", "red.clear()", "blue.clear()", "get_node('RedArrows').clear()"):
        window.ask(change)
    return window.ask("Array(blue.spawn_many([Vector2(200, 400), Vector2(300, 400), Vector2(300, 600)]))")


def soldiers_are_clicked_boxed_grouped_and_sent_round_a_wall(window):
    first, second, _ = set_the_stage(window)
    window.click(window.on_screen("Vector2(200, 392)"))
    window.expect(ALIVE, [first])
    window.drag(window.on_screen("Vector2(150, 350)"), window.on_screen("Vector2(350, 450)"))
    window.expect(ALIVE, [first, second])
    window.xdotool("key", "ctrl+4")
    window.click(window.on_screen("Vector2(100, 700)"))
    window.expect("blue.has(selection[0])", False)
    window.xdotool("key", "4")
    window.expect(ALIVE, [first, second])
    window.ask("blue.set_speed(400)")
    window.click(window.on_screen("Vector2(700, 420)"), button=3)
    window.expect("Array(blue.find_in_circle(Vector2(700, 420), 20))", [first, second])


def the_panel_blocks_clicks(window):
    window.click((1100, 100))
    window.expect("selection.size()", 2)


def members_are_drawn_at_their_global_places_in_order_of_y(window):
    set_the_stage(window)
    for change in (
        "set_texture(null)",
        "set_offset(Vector2())",
        "set_collision_mask(0)",
        "set_transform(Transform2D(1, Vector2(90, 9)))",
    ):
        window.ask(f"blue.{change}")
    window.ask("blue.set_color([blue.spawn(Vector2(400, 303))], Color(1, 0, 0))")
    window.ask("blue.set_color([blue.spawn(Vector2(400, 297))], Color(0, 1, 0))")
    window.expect("[probe.color_at(Vector2(400, 300)), probe.color_at(Vector2(400, 294))]", ["ff0000", "00ff00"])
    window.ask("blue.set_modulate(Color(0, 1, 1))")
    window.expect("probe.color_at(Vector2(400, 300))", "000000")


def the_player_walks_shoots_and_gathers(window):
    window.xdotool("key", "F2")
    window.expect("name", "Survivors")
    with window.holding("d"):
        window.expect("player.position.x > 60", True)
    window.expect("kills > 0 and gems > 0", True)


def the_slider_sizes_the_horde(window):
    window.click((345, 686))
    window.expect("size.value < 200 and horde.get_count() <= size.value", True)
    window.click((760, 686))
    window.expect("horde.get_count() > 6000", True)


with open_scene("battle") as demo:
    demo.run_tests(
        soldiers_are_clicked_boxed_grouped_and_sent_round_a_wall,
        the_panel_blocks_clicks,
        members_are_drawn_at_their_global_places_in_order_of_y,
        the_player_walks_shoots_and_gathers,
        the_slider_sizes_the_horde,
    )
