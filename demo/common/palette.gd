extends RefCounted

const INK := Color("0d111a")
const SLATE := Color("2b3650")
const MIST := Color("8d9bb8")
const WHITE := Color("eef3fb")
const BLUE := Color("4cc2ff")
const RED := Color("ff6b5e")
const GOLD := Color("ffd75e")
const GREEN := Color("6fdc8c")
const VIOLET := Color("b18cff")
const WOOD := Color("c8904f")
