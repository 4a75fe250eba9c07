lua:
  name: Lua
  secondary: true
  extensions: [.lua]
  package: lua5.4
  tools: [lua5.4, luac5.4]
  grants: [/usr/share/lua]
  compile: '{luac5.4} -p {main}'
  run: '{lua5.4} {main}'
  out_of_memory: [not enough memory]
  probes:
    AC: 'local a, b = io.read("n", "n"); print(a + b)'
    TLE: while true do end
    MLE: 'print(#string.rep("x", 256 << 20))'
