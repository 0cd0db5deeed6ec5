<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeOverlay2D" inherits="CanvasLayer">
	<brief_description>
		Shows, in a running game, what detects what, and why two objects do not collide.
	</brief_description>
	<description>
		Draws the outlines and bounds of the bodies and areas in its viewport: areas in blue, moving bodies in orange, static ones in grey and disabled shapes in red. A green arrow leads from an object to each one that it detects or is stopped by now. A grid shows which layers scan which.
		Click two objects to read what [method Graze.explain] says of them. Where objects lie on each other, the first click takes the smallest and the second the next. A click on nothing starts again.
		Add one anywhere in the scene, and switch it with [member CanvasLayer.visible]. While hidden it does nothing. It works while the tree is paused, and needs the physics engine [code]Graze2D[/code].
	</description>
</class>
