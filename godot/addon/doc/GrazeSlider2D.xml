<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeSlider2D" inherits="GrazeJoint2D">
	<brief_description>
		Lets a body slide along a line without turning.
	</brief_description>
	<description>
		Body B stays on this node's X axis, which moves and turns with body A. Use it for pistons, lifts and sliding doors.
	</description>
	<methods>
		<method name="get_travel" qualifiers="const">
			<return type="float" />
			<description>How far body B has moved along the axis since the start.</description>
		</method>
	</methods>
	<members>
		<member name="limit_enabled" type="bool" setter="set_limit_enabled" getter="is_limit_enabled" default="false">
			Whether the travel is kept between [member lower] and [member upper].
		</member>
		<member name="lower" type="float" setter="set_lower" getter="get_lower" default="0.0">
			The least travel.
		</member>
		<member name="max_motor_force" type="float" setter="set_max_motor_force" getter="get_max_motor_force" default="0.0">
			The greatest force of the motor. 0 switches it off. With a [member motor_speed] of 0, it acts as friction.
		</member>
		<member name="motor_speed" type="float" setter="set_motor_speed" getter="get_motor_speed" default="0.0">
			The speed along the axis that the motor drives to. It stops at a limit.
		</member>
		<member name="upper" type="float" setter="set_upper" getter="get_upper" default="0.0">
			The greatest travel.
		</member>
	</members>
</class>
