<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeDrag2D" inherits="GrazeJoint2D">
	<brief_description>
		Pulls a point of a body to wherever this node is.
	</brief_description>
	<description>
		Put this node on the point to grab, set [member GrazeJoint2D.node_b], and then move the node, for example with the mouse. Walls stop the body, and it keeps its speed when the path is cleared or the node is freed.
	</description>
	<members>
		<member name="damping_ratio" type="float" setter="set_damping_ratio" getter="get_damping_ratio" default="0.7">
			How quickly the spring comes to rest. At 0 it swings on, and at 1 it just does not overshoot.
		</member>
		<member name="hertz" type="float" setter="set_hertz" getter="get_hertz" default="5.0">
			The frequency of the spring that pulls. 0 is as stiff as it can be.
		</member>
		<member name="max_acceleration" type="float" setter="set_max_acceleration" getter="get_max_acceleration" default="20000.0">
			Bounds the pull to this times the body's mass.
		</member>
	</members>
</class>
