-- Loads the cassette, plays `answers`, and prints what the game took from its first prompt.
-- mame.rs sets `load_command`, `seed` and `answers` above this line.

local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces["program"]
local FLAGX, SEED = 0x402D, 0x4032

local function hold(chord, down)
  for _, key in ipairs(chord) do
    machine.ioport.ports[":ROW" .. key // 5]:field(1 << key % 5):set_value(down)
  end
end

local function type_keys(chords)
  for index, chord in ipairs(chords) do
    if index > 1 then emu.wait(0.5) end
    hold(chord, 1)
    emu.wait(0.08)
    hold(chord, 0)
  end
end

local function at_input()
  return memory:read_u8(FLAGX) & 0x20 ~= 0
end

local function wait_for_input()
  repeat emu.wait(0.1) until at_input()
  emu.wait(0.7)
end

local function play()
  emu.wait(5)
  type_keys(load_command)
  emu.wait(1)
  for _, cassette in pairs(machine.cassettes) do cassette:play() end
  wait_for_input()
  memory:write_u16(SEED, seed)

  local zx81_start, cpu_start = emu.time(), os.clock()
  for _, answer in ipairs(answers) do
    type_keys(answer)
    while at_input() do emu.wait(0.02) end
    wait_for_input()
  end
  print(("played %f %f %d"):format(emu.time() - zx81_start, os.clock() - cpu_start, memory:read_u16(SEED)))
  machine:exit()
end

-- Only a coroutine may wait.
coroutine.wrap(play)()
