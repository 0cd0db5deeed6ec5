<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeRollback" inherits="Node">
	<brief_description>
		Rewinds a physics space together with its nodes, and saves both as bytes.
	</brief_description>
	<description>
		While this node is in the tree, its viewport's space advances only when you call [method step]. [method rewind] goes back to a recent tick, and playing the same inputs from there gives the same results and signals, to the bit. That is the base of rollback netcode and replays. [method to_bytes] and [method from_bytes] serve saved games and late joiners.
		A rewind puts back the pose of each collision node, the floor, wall and platform of a [CharacterBody2D], the lists of each [Area2D], the contacts of each [RigidBody2D], the physics properties of all these, joints, crowds and bullets. Name your own properties with [method track], and add and remove nodes with [method spawn] and [method despawn].
		Play each tick within [method Node._physics_process], because [method CharacterBody2D.move_and_slide] takes its time from the frame. Deferred calls run once a frame and not once a tick, so do not use them for what a rewind must repeat.
	</description>
	<methods>
		<method name="despawn">
			<return type="void" />
			<param index="0" name="node" type="Node" />
			<description>
				Takes [param node] out of the tree in a way that a rewind undoes, and frees it once no kept tick holds it. It may be any node below this one's parent. Within a physics signal, it takes effect at the end of that step.
			</description>
		</method>
		<method name="from_bytes">
			<return type="int" enum="Error" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>
				Goes to the tick that [method to_bytes] saved, in this process or another, and starts the history afresh. Nodes are matched by their paths from this node's parent, and spawned ones are made again from [member spawnable]. Bytes that are damaged or do not fit the scene give an error, and change nothing.
			</description>
		</method>
		<method name="get_hash" qualifiers="const">
			<return type="int" />
			<description>
				A hash of the space and of the tracked properties, which peers can compare.
			</description>
		</method>
		<method name="get_tick" qualifiers="const">
			<return type="int" />
			<description>
				The present tick. It starts at 0, and each [method step] adds 1.
			</description>
		</method>
		<method name="rewind">
			<return type="int" enum="Error" />
			<param index="0" name="tick" type="int" />
			<description>
				Puts back all as it was at the end of the [method step] that reached [param tick], and forgets the later ticks. It sends no physics signals. A tick that is out of reach gives an error, and changes nothing. Tick 0 is saved when this node is first used, so step once before play begins.
			</description>
		</method>
		<method name="spawn">
			<return type="Node" />
			<param index="0" name="scene" type="PackedScene" />
			<param index="1" name="parent" type="Node" />
			<description>
				Adds an instance of [param scene] to [param parent] in a way that a rewind undoes. Its name ends in a number that all peers agree on. Let it call [method track] and connect its signals in its own [method Node._ready], as that is all that runs when [method from_bytes] makes it again.
			</description>
		</method>
		<method name="step">
			<return type="void" />
			<param index="0" name="delta" type="float" />
			<description>
				Sends the nodes' moves to the server, advances the space by [param delta] seconds, syncs the nodes and sends their signals. Then it adds 1 to the tick and saves it.
			</description>
		</method>
		<method name="to_bytes">
			<return type="PackedByteArray" />
			<description>
				The present tick, for [method from_bytes] on any platform and in later versions of Graze. It gives an error and no bytes if a node has a name that Godot made up, such as [code]@RigidBody2D@7[/code].
			</description>
		</method>
		<method name="track">
			<return type="void" />
			<param index="0" name="object" type="Object" />
			<param index="1" name="properties" type="PackedStringArray" />
			<description>
				Saves, rewinds and hashes these properties of [param object] too. Arrays and dictionaries are kept by value. A value that holds an [Object], a [Callable], a [Signal] or a [RID] is refused.
			</description>
		</method>
	</methods>
	<members>
		<member name="history" type="int" setter="set_history" getter="get_history" default="16">
			How many ticks back [method rewind] reaches.
		</member>
		<member name="spawnable" type="PackedScene[]" setter="set_spawnable" getter="get_spawnable" default="[]">
			The only scenes that [method from_bytes] may make.
		</member>
	</members>
	<signals>
		<signal name="rewound">
			<param index="0" name="tick" type="int" />
			<description>
				Sent after [method rewind] and [method from_bytes].
			</description>
		</signal>
	</signals>
</class>
