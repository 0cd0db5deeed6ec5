<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeWeld2D" inherits="GrazeJoint2D">
	<brief_description>
		Holds one body's position and rotation relative to another's.
	</brief_description>
	<description>
		Use it for things that break apart, such as a bridge, and for things that stick, such as an arrow. Parts that never come off are cheaper as shapes of one body.
	</description>
	<members>
		<member name="damping_ratio" type="float" setter="set_damping_ratio" getter="get_damping_ratio" default="1.0">
			How quickly the spring comes to rest. At 0 it swings on, and at 1 it just does not overshoot.
		</member>
		<member name="hertz" type="float" setter="set_hertz" getter="get_hertz" default="0.0">
			The frequency of the spring that holds the pose. 0 is rigid.
		</member>
	</members>
</class>
