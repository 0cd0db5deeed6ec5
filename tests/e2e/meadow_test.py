"""GrazeSelector2D and GrazePickable2D under real mouse events, in the demo's scene of sprite units."""

from window import open_scene

SELECTION = "probe.names(get_node('Selector').get_selection())"
HOVERED = "probe.names([get_node('Selector').get_hovered()])"
GROUND = (620, 660)
PANEL = (1100, 40)


def chest(window, unit, offset=(0, 0)):
    return window.on_screen(f"get_node('Units/{unit}').position + Vector2(0, -22) + Vector2{offset}")


def troop(kind, count):
    return sorted(f"{kind}{number + 1}" for number in range(count))


def select(window, unit):
    window.click(chest(window, unit))
    window.expect(SELECTION, [unit])


def hover_follows_the_pointer(window):
    window.move(chest(window, "Archer2"))
    window.expect(HOVERED, ["Archer2"])
    window.move(GROUND)
    window.expect(HOVERED, [])


def a_click_selects_one_unit(window):
    select(window, "Knight1")
    select(window, "Slime3")


def a_click_on_clear_pixels_of_a_sprite_selects_nothing(window):
    select(window, "Knight2")
    window.click(chest(window, "Slime1", (0, -30)))
    window.expect(SELECTION, [])


def a_shift_click_toggles(window):
    select(window, "Knight1")
    with window.holding("shift"):
        window.click(chest(window, "Archer1"))
        window.expect(SELECTION, ["Archer1", "Knight1"])
        window.click(chest(window, "Knight1"))
        window.expect(SELECTION, ["Archer1"])


def a_box_selects_and_with_shift_adds(window):
    window.drag((90, 130), (490, 400))
    window.expect(SELECTION, troop("Knight", 8))
    with window.holding("shift"):
        window.drag((540, 670), (140, 420))
        window.expect(SELECTION, troop("Archer", 8) + troop("Knight", 8))


def a_box_keeps_the_highest_priority(window):
    window.drag((140, 420), (1050, 700))
    window.expect(SELECTION, troop("Archer", 8))


def a_double_click_selects_a_kind(window):
    window.double_click(chest(window, "Slime5"))
    window.expect(SELECTION, troop("Slime", 12))


def the_panel_blocks_clicks(window):
    window.ask("get_node('Units/Slime12').set_position(Vector2(1100, 62))")
    select(window, "Knight3")
    window.click(PANEL)
    window.move(GROUND)
    window.expect(SELECTION, ["Knight3"])
    window.expect(f"probe.names([get_node('Selector').pick(Vector2{PANEL})])", ["Slime12"])


def a_drag_may_end_over_the_panel(window):
    window.drag((900, 120), (1200, 20))
    window.expect(SELECTION, ["Slime12"])


def a_key_shows_the_overlay(window):
    for shown in (True, False):
        window.xdotool("key", "o")
        window.expect("get_node('Overlay').visible", shown)


def a_right_click_sends_the_selection(window):
    select(window, "Archer8")
    window.ask("probe.set_time_scale(1)")
    window.click(GROUND, button=3)
    window.expect(f"get_node('Units/Archer8').position.distance_to(Vector2{GROUND}) < 40", True)


with open_scene("meadow") as meadow:
    meadow.ask("probe.set_time_scale(0)")
    meadow.run_tests(
        hover_follows_the_pointer,
        a_click_selects_one_unit,
        a_click_on_clear_pixels_of_a_sprite_selects_nothing,
        a_shift_click_toggles,
        a_box_selects_and_with_shift_adds,
        a_box_keeps_the_highest_priority,
        a_double_click_selects_a_kind,
        the_panel_blocks_clicks,
        a_drag_may_end_over_the_panel,
        a_key_shows_the_overlay,
        a_right_click_sends_the_selection,
    )
