#!/usr/bin/env bash
# Plays an example in a real window under Xvfb, sends it keys and checks its pixels: with a GPU
# driver, without one, and with no display at all. Needs the packages that .ci/run installs.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --examples --bins
examples=$(realpath "${CARGO_TARGET_DIR:-target}/debug/examples")
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() { echo "window test failed: $*" >&2; cat log >&2; exit 1; }

# Retries a check for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "never true: $*"
    sleep 0.1
  done
}

# pixel_is X Y "R G B", give or take one level for the GPU's colour conversion.
pixel_is() {
  xwd -silent -id "$window" | xwdtopnm 2>/dev/null >shot.pnm || return 1
  pamcut -left "$1" -top "$2" -width 1 -height 1 shot.pnm 2>/dev/null | pamdepth 255 | pnmtoplainpnm |
    tail -n 1 | awk -v want="$3" '
      { split(want, w); for (i = 1; i <= 3; i++) if (($i - w[i]) ^ 2 > 1) exit 1 }'
}

has_quit() { ! kill -0 "$player" 2>/dev/null; }

# launch TITLE [VARIABLE=VALUE...] COMMAND...
launch() {
  env -u WAYLAND_DISPLAY XDG_RUNTIME_DIR="$scratch" XDG_DATA_HOME="$scratch/data" "${@:2}" 2>log &
  player=$!
  started+=("$player")
  window=$(timeout 60 xdotool search --sync --onlyvisible --name "^$1\$") || fail "no window"
  xdotool windowfocus --sync "$window"
}

quit() {
  xdotool key Escape
  eventually has_quit
  wait "$player" || fail "exit status $?"
}

play_madstone() {
  local night="12 26 79" day="72 152 232" black="0 0 0"
  launch Madstone "$@" "$examples/madstone"
  eventually pixel_is 0 0 "$day"
  xdotool key r
  eventually pixel_is 0 0 "$night"
  # The 512 x 384 frame and the strip beneath it fit twice, and are centred.
  xdotool windowsize --sync "$window" 1124 852
  eventually pixel_is 50 10 "$day"
  pixel_is 49 10 "$black" && pixel_is 50 9 "$black" || fail "the frame is not at twice its size"
  quit
}

# Walks into the cutscene, whose letterbox closes, and answers its first line.
play_cave() {
  local bar="0 0 0" box="35 40 80"
  launch Cave "$examples/cave"
  xdotool windowsize --sync "$window" 640 416
  xdotool keydown Right
  eventually pixel_is 500 350 "$box"
  xdotool keyup Right
  pixel_is 320 20 "$bar" || fail "no letterbox"
  eventually confirm_until 622 250 "$box"
  quit
}

# Presses Enter, unless the pixel is there already.
confirm_until() { pixel_is "$@" || { xdotool key Return; sleep 1; pixel_is "$@"; }; }

touch log
Xvfb -displayfd 7 -screen 0 1280x800x24 -nolisten tcp -noreset 7>display 2>/dev/null &
started+=($!)
eventually test -s display
DISPLAY=":$(cat display)"
export DISPLAY

play_madstone
! grep -q "without the GPU" log || fail "the GPU was not used"

# A window that is resized in mid-frame, or hidden, goes on drawing and still quits.
launch Madstone "$examples/madstone"
for step in $(seq 200); do
  xdotool windowsize "$window" $((600 + step * 37 % 500)) $((450 + step * 53 % 300))
  sleep 0.01
done
xdotool windowunmap --sync "$window" windowmap --sync "$window" windowfocus --sync "$window"
xdotool windowsize --sync "$window" 1124 852
eventually pixel_is 50 10 "72 152 232"
quit

play_cave
(($(grep -vc "without sound" log) == 0 && $(wc -l <log) <= 1)) || fail "more than one line about sound"

play_madstone VK_ICD_FILENAMES=/nonexistent VK_DRIVER_FILES=/nonexistent
grep -q "without the GPU" log || fail "the fallback was not used"

printf 'narrate "Go on?"\nfadeout 0 $FF8000\n' >ask.scene
launch ask.scene "$examples/../downstage" play ask.scene
xdotool windowsize --sync "$window" 640 416
eventually pixel_is 500 350 "35 40 80"
eventually confirm_until 320 20 "255 128 0"
quit

# Skips a minute ahead, edits the file there, drags the timeline back, and then breaks the file.
scene() { printf 'script a\ncall b\nfadeout 0 %s\nwait 9000s\nscript b\nfadeout 0 $0000FF\nwait 60s\n' "$1"; }
scene '$FF0000' >edit.scene
launch edit.scene "$examples/../downstage" play edit.scene
xdotool windowsize --sync "$window" 640 416
eventually pixel_is 320 300 "0 0 255"
xdotool key p Tab
eventually pixel_is 320 300 "255 0 0"
scene '$00FF00' >draft && mv draft edit.scene
eventually pixel_is 320 300 "0 255 0"
grep -q "reloaded at 60.00 s" log || fail "the reload did not return to the same moment"
xdotool mousemove --window "$window" 400 392 mousedown 1 mousemove --window "$window" 2 392 mouseup 1
eventually pixel_is 320 300 "0 0 255"
echo 'wiat 1' >>edit.scene
eventually pixel_is 630 5 "74 15 40"
grep -q "edit.scene:8:1" log || fail "the error is not in the terminal"
xdotool key p
eventually pixel_is 320 300 "0 255 0"
quit

# A recording of real keys plays back to the place that the window showed.
cat >walk.scene <<'END'
actor Wren player at 0 0
area goal 6 0 99 1
on enter goal win
script main
fadeout 0 $0000FF
script win
fadeout 0 $FF0000
set won true
END
launch walk.scene "$examples/../downstage" play walk.scene --record walk.input
xdotool windowsize --sync "$window" 640 416
eventually pixel_is 320 300 "0 0 255"
xdotool keydown Right
eventually pixel_is 320 300 "255 0 0"
xdotool keyup Right
quit
"$examples/../downstage" run walk.scene --input walk.input --fps 7 --json >played.json
grep -q '"won": *true' played.json || fail "the recording did not reach the goal"

# In a text field, letters are neither buttons nor tools, and the recording has them.
printf 'fadeout 0 $0000FF\ninput hero "Name?"\nfadeout 0 $FF0000\n' >name.scene
launch name.scene "$examples/../downstage" play name.scene --record name.input
xdotool windowsize --sync "$window" 640 416
eventually pixel_is 320 20 "0 0 255"
xdotool type "Wasp rox"
xdotool key BackSpace Return
eventually pixel_is 320 20 "255 0 0"
quit
"$examples/../downstage" run name.scene --input name.input --json >played.json
grep -q '"hero": *"Wasp ro"' played.json || fail "the recording did not type the name"

# F5 saves, F9 loads in a later window too, and the verb `quit` closes the window.
printf 'fadeout 0 $0000FF\nwaitbutton\nfadeout 0 $FF0000\nwaitbutton\nquit\n' >slots.scene
launch slots.scene "$examples/../downstage" play slots.scene
xdotool windowsize --sync "$window" 640 416
eventually pixel_is 320 300 "0 0 255"
xdotool key Return
eventually pixel_is 320 300 "255 0 0"
xdotool key F5
eventually test -s data/downstage/slots/quick.save
quit
launch slots.scene "$examples/../downstage" play slots.scene
xdotool windowsize --sync "$window" 640 416
eventually pixel_is 320 300 "0 0 255"
xdotool key F9
eventually pixel_is 320 300 "255 0 0"
xdotool key Return
eventually has_quit
wait "$player" || fail "exit status $?"

# A packed game has a title screen, a menu and no tools, and is played with the mouse too.
click() { xdotool mousemove --window "$window" "$1" "$2" click "${3:-1}"; }
pick() { click "$@"; sleep 0.5; }
cat >short.scene <<'SCENE'
title "Short"
fadeout 0 $0000FF
choice "Red?"
option "No"
option "Yes"
  fadeout 0 $FF0000
end
waitbutton
endgame
SCENE
"$examples/../downstage" pack short.scene -o packed 2>log || fail "pack"
for driver in "" /nonexistent; do
  launch Short ${driver:+VK_ICD_FILENAMES=$driver VK_DRIVER_FILES=$driver} packed/packed
  # The frame fills the window at one and a half times its size, and has no strip beneath it.
  xdotool windowsize --sync "$window" 960 576
  eventually pixel_is 2 2 "28 20 40"
  if [ -z "$driver" ]; then
    pick 480 347
    eventually pixel_is 2 2 "0 0 255"
    sleep 1
    click 900 382
    eventually pixel_is 958 574 "255 0 0"
    xdotool key r
    pick 480 100 3
    pick 480 249
    pick 220 180
    eventually test -s data/downstage/short/menu-1.card
    xdotool key Escape Escape Return
    eventually pixel_is 2 2 "28 20 40"
    sleep 1
  fi
  xdotool key Return
  eventually pixel_is 958 574 "255 0 0"
  xdotool key Escape Up Return Return
  eventually has_quit
  wait "$player" || fail "exit status $?"
done

# Tool keys work on other layouts. Keys are sent by their X key code, which is their place.
printf 'fadeout 0 $0000FF\nwaitbutton\nfadeout 0 $FF0000\nwait 9000s\n' >keys.scene
replays_with() {
  setxkbmap "$1"
  launch keys.scene "$examples/../downstage" play keys.scene
  xdotool windowsize --sync "$window" 640 416
  eventually pixel_is 320 300 "0 0 255"
  xdotool key 25 # W on a US keyboard
  eventually pixel_is 320 300 "255 0 0"
  xdotool key "$2"
  eventually pixel_is 320 300 "0 0 255"
  quit
}
replays_with ru 27
replays_with 'us(dvorak)' 32
replays_with 'us(colemak)' F1
setxkbmap us

echo keep >madstone.gif
env -u DISPLAY -u WAYLAND_DISPLAY -u WAYLAND_SOCKET "$examples/madstone" 2>log || fail "no display"
grep -q "wrote .*/madstone-2.gif" log && [ "$(head -c 6 madstone-2.gif)" = GIF89a ] || fail "no GIF"
[ "$(cat madstone.gif)" = keep ] || fail "an older file was overwritten"

status=0
"$examples/airplane" --render missing/out.gif 2>log || status=$?
[ "$status" = 1 ] && grep -q "cannot write missing/out.gif" log || fail "an unwritable path"
"$examples/airplane" --rendre 2>log || status=$?
[ "$status" = 2 ] && grep -q "unexpected argument '--rendre'" log || fail "a wrong call"

echo "window test passed"
