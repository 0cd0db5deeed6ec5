"""The workshop under real input."""

from window import open_scene

CAR = "get_node('Car')"


def carry(window, body, *path):
    window.move(window.on_screen(f"{body}.position"))
    window.xdotool("mousedown", 1)
    window.expect("get_node('Hand').node_b.is_empty()", False)
    for point in path:
        window.move(point)
        window.expect(f"{body}.position.distance_to(Vector2{point}) + {body}.linear_velocity.length() < 20", True)
    window.xdotool("mouseup", 1)


def the_car_crosses_the_bumps_and_the_bridge_which_holds(window):
    with window.holding("d"):
        window.expect(f"{CAR}.position.x > 900 and {CAR}.position.y < 520", True)
    with window.holding("a"):
        window.expect(f"{CAR}.position.x < 500", True)
    with window.holding("space"):
        window.expect(f"{CAR}.linear_velocity.length() < 1", True)
    window.expect("get_node('Bridge').broken_welds", 0)


def the_rope_winds_the_car_up_and_lets_it_go(window):
    window.move((420, 110))
    window.xdotool("mousedown", 3)
    with window.holding("w"):
        window.expect(f"{CAR}.position.y < 300", True)
    window.xdotool("mouseup", 3)
    window.expect(f"{CAR}.position.y > 400", True)


def a_key_starts_again_and_the_anvil_breaks_the_bridge(window):
    scene = window.ask("str(get_instance_id())")
    window.xdotool("key", "r")
    window.expect(f"str(get_instance_id()) != '{scene}'", True)
    carry(window, "anvil", (1225, 320), (700, 320))
    window.expect("get_node('Bridge').broken_welds > 0 and anvil.position.y > 600", True)


with open_scene("workshop") as demo:
    demo.run_tests(
        the_car_crosses_the_bumps_and_the_bridge_which_holds,
        the_rope_winds_the_car_up_and_lets_it_go,
        a_key_starts_again_and_the_anvil_breaks_the_bridge,
    )
