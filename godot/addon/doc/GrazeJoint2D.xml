<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeJoint2D" inherits="Node2D">
	<brief_description>
		The base of Graze's weld, rope, slider, wheel and drag joints.
	</brief_description>
	<description>
		A joint holds [member node_b] to [member node_a], or to the world. It takes its anchors from where it and its bodies stand when it enters the tree or a path is set. When one of its bodies leaves the tree, it lets go until a path is set again.
		Springs are given in hertz and a damping ratio, so they feel the same at any mass and tick rate. 0 Hz is rigid. Setting a property wakes the bodies.
	</description>
	<methods>
		<method name="get_force" qualifiers="const">
			<return type="Vector2" />
			<description>The force on body B in the last step that simulated the joint, in mass × px/s². Motors and limits count, and a sleeping joint keeps its value.</description>
		</method>
		<method name="get_rid" qualifiers="const">
			<return type="RID" />
			<description>The joint's RID, for the [code]joint_[/code] methods of [Graze].</description>
		</method>
		<method name="get_torque" qualifiers="const">
			<return type="float" />
			<description>The torque on body B about its anchor, in the same step as [method get_force].</description>
		</method>
	</methods>
	<members>
		<member name="break_force" type="float" setter="set_break_force" getter="get_break_force" default="inf">
			A step in which the force is above this disables the joint, and sends [signal broke].
		</member>
		<member name="break_torque" type="float" setter="set_break_torque" getter="get_break_torque" default="inf">
			A step in which the torque is above this disables the joint, and sends [signal broke].
		</member>
		<member name="disable_collision" type="bool" setter="set_disable_collision" getter="is_disable_collision" default="true">
			Whether the two bodies pass through each other while the joint is enabled.
		</member>
		<member name="enabled" type="bool" setter="set_enabled" getter="is_enabled" default="true">
			A disabled joint holds nothing, and its bodies collide again. It keeps its anchors, so enabling it pulls the bodies back to them.
		</member>
		<member name="node_a" type="NodePath" setter="set_node_a" getter="get_node_a" default="NodePath(&quot;&quot;)">
			The first [PhysicsBody2D]. Leave it empty to join [member node_b] to the world.
		</member>
		<member name="node_b" type="NodePath" setter="set_node_b" getter="get_node_b" default="NodePath(&quot;&quot;)">
			The second [PhysicsBody2D]. While it is empty, the joint holds nothing.
		</member>
	</members>
	<signals>
		<signal name="broke">
			<description>The load passed [member break_force] or [member break_torque], and [member enabled] is now [code]false[/code].</description>
		</signal>
	</signals>
</class>
