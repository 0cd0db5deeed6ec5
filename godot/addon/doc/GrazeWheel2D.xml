<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeWheel2D" inherits="GrazeJoint2D">
	<brief_description>
		A wheel with its suspension and its motor.
	</brief_description>
	<description>
		Put this node at the centre of the wheel, with the car as body A and the wheel as body B. The wheel stays on this node's Y axis, on a spring, and is free to spin.
	</description>
	<methods>
		<method name="get_travel" qualifiers="const">
			<return type="float" />
			<description>How far the wheel is from its place of rest, along the axis. It is negative when the spring is compressed.</description>
		</method>
	</methods>
	<members>
		<member name="damping_ratio" type="float" setter="set_damping_ratio" getter="get_damping_ratio" default="0.7">
			How quickly the spring comes to rest. At 0 it swings on, and at 1 it just does not overshoot.
		</member>
		<member name="hertz" type="float" setter="set_hertz" getter="get_hertz" default="4.0">
			The frequency of the spring, on the reduced mass of the two bodies. That is a little less than the wheel's, so a light wheel under a heavy car needs a high value. 0 is rigid.
		</member>
		<member name="max_motor_torque" type="float" setter="set_max_motor_torque" getter="get_max_motor_torque" default="0.0">
			The greatest torque of the motor. 0 switches it off. With a [member motor_speed] of 0, it acts as a brake.
		</member>
		<member name="motor_speed" type="float" setter="set_motor_speed" getter="get_motor_speed" default="0.0">
			The wheel's spin relative to the car that the motor drives to, in radians per second.
		</member>
		<member name="travel" type="float" setter="set_max_travel" getter="get_max_travel" default="20.0">
			How far the wheel can move each way. [method get_travel] tells where it is now.
		</member>
	</members>
</class>
