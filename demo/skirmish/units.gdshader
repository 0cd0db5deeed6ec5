shader_type canvas_item;

uniform vec2 cells;

// Each instance's custom data names its cell of the atlas.
void vertex() {
	UV = (UV + INSTANCE_CUSTOM.xy) / cells;
}
