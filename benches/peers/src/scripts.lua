-- The scripts as coroutines, which yield the number of frames to sleep, and their scheduler.
local decide, place, steer = ...
local yield, wrap = coroutine.yield, coroutine.wrap
local SECOND, FRAME = 3000, 50
local now, due, resumes = 0, {}, 0

local roles = {}

function roles.think(me, dice)
  local overshoot = 0
  while true do
    dice = (dice * 1664525 + 1013904223) & 0xffffffff
    local left = (200 + (((dice >> 16) * 1801) >> 16)) * 3 - overshoot
    local frames = (left + FRAME - 1) // FRAME
    overshoot = frames * FRAME - left
    yield(frames)
    decide(me)
  end
end

function roles.roam(me, delay)
  local frames = delay // FRAME + 1
  local x, y, elapsed = 0.0, 0.0, frames * FRAME - delay
  yield(frames)
  while true do
    if elapsed >= SECOND then
      x, y, elapsed = x + 3000, y + 6000, elapsed - SECOND
    end
    local share = elapsed / SECOND
    place(me, x + 3000 * share, y + 6000 * share)
    elapsed = elapsed + FRAME
    yield(1)
  end
end

function roles.chase(me)
  while true do
    steer(me)
    yield(1)
  end
end

function roles.blink()
  yield(1)
  resumes = resumes + 1
end

function roles.keep_blinking()
  while true do
    yield(1)
    resumes = resumes + 1
  end
end

function roles.sleep(frames)
  yield(frames)
end

local function keep(script, frames)
  if frames then
    local list = due[now + frames]
    if list then list[#list + 1] = script else due[now + frames] = { script } end
  end
end

local function start(role, a, b)
  local script = wrap(roles[role])
  keep(script, script(a, b))
end

local function frame()
  local list = due[now] or {}
  due[now], resumes = nil, 0
  for index = 1, #list do
    local script = list[index]
    keep(script, script())
  end
  now = now + 1
  return resumes
end

return start, frame
