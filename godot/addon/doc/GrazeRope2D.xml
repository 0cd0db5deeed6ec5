<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeRope2D" inherits="GrazeJoint2D">
	<brief_description>
		Keeps two points within a range of distances.
	</brief_description>
	<description>
		The rope runs from this node's origin, on body A, to [member end], on body B. It has no mass, and collides with nothing. Equal lengths make a rod. Change [member max_length] in play for a winch.
	</description>
	<methods>
		<method name="get_length" qualifiers="const">
			<return type="float" />
			<description>The distance between the two anchors now.</description>
		</method>
	</methods>
	<members>
		<member name="end" type="Vector2" setter="set_end" getter="get_end" default="Vector2(0, 50)">
			Body B's anchor, in this node's coordinates. Changing it takes both anchors anew.
		</member>
		<member name="max_length" type="float" setter="set_max_length" getter="get_max_length" default="-1.0">
			The rope pulls the anchors together when they are farther apart than this. Below 0, it becomes their distance at the start. Change it in every physics frame for a winch, which gives the load its speed.
		</member>
		<member name="min_length" type="float" setter="set_min_length" getter="get_min_length" default="0.0">
			The rope pushes the anchors apart when they are nearer than this.
		</member>
	</members>
</class>
