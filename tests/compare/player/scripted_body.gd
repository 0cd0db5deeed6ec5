## A rigid body with one of the habits that games give `_integrate_forces`.
extends RigidBody2D

var habit: String


func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
	match habit:
		"brake":
			state.linear_velocity *= exp(-3 * state.step)
		"limit":
			state.linear_velocity = state.linear_velocity.limit_length(200)
		"run":
			state.linear_velocity.x = 120
		"upright":
			state.angular_velocity = -5 * state.transform.get_rotation()
		"own_gravity":
			state.linear_velocity += state.total_gravity * state.step / 2
		"thrust":
			state.apply_central_force(state.transform.x * 400 * mass)
