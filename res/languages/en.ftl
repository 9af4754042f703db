# What players read, in English. For another language, copy this file under its tag, such as `de.ftl`.

# The name of this language in itself, and in English for a computer that has no font for it.
language-name = English
language-name-in-english = English

## Keys. One that is not here goes by its own name. `arrows` is all the keys that move, while they are the arrows.

key-arrows = ARROW KEYS
key-left = LEFT
key-right = RIGHT
key-up = UP
key-down = DOWN
key-space = SPACE
key-enter = ENTER
key-backspace = BACKSPACE

## What every game says, unless it has a text of its own. These values are the bound keys: $move, $left, $right,
## $up, $down, $attack, $jump, $talk, $faster, $slower, $join, $start, $menu, $rewind, $skip, $new, $continue and $mute.

game-start = PRESS { $start } TO START
game-level-complete = LEVEL COMPLETE!
game-congratulations = CONGRATULATIONS!
game-game-over = GAME OVER!
game-paused = PAUSED
game-any-key = PRESS ANY KEY TO RESUME
game-score = SCORE
game-best = BEST
game-talk = { $talk }  TALK
game-saved = SAVED
game-hint-skip = { $skip }  SKIP LEVEL
game-hint-timescale = { $slower } / { $faster }  SLOWER / FASTER ENEMIES
game-hint-retry = { $start }  TRY AGAIN
game-hint-start-over = { $start }  PLAY AGAIN
game-hint-cabinet = F4  OTHER GAMES
game-hint-co-op = { $join }  SECOND PLAYER
game-hint-new-game = { $new }  NEW GAME
game-hint-menu = { $menu }  MENU
game-hint-continue = { $continue }  CONTINUE
game-hint-more-levels = { $continue }  MORE LEVELS
game-hint-rewind = HOLD { $rewind }  REWIND
game-hint-quit = ESC  QUIT
game-hint-stop-test = ESC  BACK TO THE EDITOR
game-way-continue = CONTINUE EXACTLY WHERE YOU LEFT OFF
game-way-save-point = GO ON FROM YOUR LAST SAVE POINT
game-way-new-game = BEGIN A NEW GAME
# `$steps` is from -3 to 3, and `$plus` is `+` unless it is below 0.
game-enemy-speed = ENEMY SPEED { $plus }{ $steps }
game-rewinding = REWINDING
game-exit-to = THIS EXIT LEADS TO { $place }
game-speed = SPEED { $percent }%
game-time-and-par = TIME { $time } S    ·    PAR { $par } S
game-with-help = WITH HELP

name-fae = FAE
name-kit = KIT
name-navec = NAVEC
name-warden = WARDEN
name-hermit = HERMIT

## Shadow Dimension

shadow-dimension-title = SHADOW DIMENSION
shadow-dimension-find-gate = USE { $move } TO FIND GATE
shadow-dimension-attack = PRESS { $attack } TO ATTACK
shadow-dimension-defeat-boss = DEFEAT NAVEC TO WIN
shadow-dimension-level-1 = The Lab
shadow-dimension-level-2 = The Over Under
shadow-dimension-more-1 = Eye of the Fire
shadow-dimension-more-1-about = Fire burns at the corners. Walk through a lone demon.
shadow-dimension-more-2 = Toll Vault
shadow-dimension-more-2-about = Each sinkhole costs 30. Find the cheapest way in.
shadow-dimension-more-3 = Rush Hour
shadow-dimension-more-3-about = Cross four busy streets. { $slower } slows the traffic.
shadow-dimension-more-4 = Spiral Wood
shadow-dimension-more-4-about = Wind your way to the gate at the heart of the wood.
shadow-dimension-more-5 = The Bullring
shadow-dimension-more-5-about = Sinkholes pen Navec in. Go round, or pay to break in.
shadow-dimension-more-6 = Twin Kings
shadow-dimension-more-6-about = Two Navecs, one swing. Strike as they cross.

## Escape

escape-title = ESCAPE
escape-find-gate = { $move } RUN, { $jump } JUMPS. FIND THE GATE
escape-attack = WITH AN EMBER, { $attack } THROWS FIRE
escape-defeat-boss = DEFEAT NAVEC TO GET HOME
escape-congratulations = FAE IS HOME!
escape-level-1 = THE HOLLOW WOOD
escape-level-2 = THE CHASM
escape-level-3 = THE BREACH

## Dash

dash-title = DASH
dash-find-gate = HOLD { $jump } TO RISE, LET GO TO FALL
dash-attack = HOW FAR CAN YOU GET?
dash-congratulations = A NEW BEST!

## Depths

depths-title = DEPTHS
depths-find-gate = { $move } RUN, { $jump } JUMPS. FIND THE GATE
depths-defeat-boss = { $move } RUN, { $jump } JUMPS, { $up } TALKS
depths-attack = FIND THE WARDEN WHO HOLDS YOUR FATHER
depths-congratulations = FATHER IS FREE!
depths-hint-retry = { $start }  BACK TO THE LAST SHRINE
depths-wings = WINGS! PRESS { $jump } IN THE AIR TO JUMP AGAIN.
depths-ember = AN EMBER! PRESS { $attack } TO THROW FIRE.
depths-key = THE WARDEN'S KEY.
depths-hermit-1 = ANOTHER ONE FROM ABOVE? YOU HAVE HIS EYES.
depths-hermit-2 = THE WARDEN KEEPS YOUR FATHER BEHIND THE AMBER DOOR.
depths-hermit-3 = GO DOWN FIRST. WINGS LIE BELOW, AND CLIFFS NEED WINGS.
depths-hermit-4 = THORNS FEAR FIRE. AND REST AT EVERY SHRINE.

## Menus

menu-how = Arrows choose  ·  Enter confirms  ·  Esc goes back
menu-back = Back
menu-cancel = Cancel
menu-ok = OK
menu-on = On
menu-off = Off
menu-pause = Paused
menu-resume = Resume
menu-restart = Restart the level
menu-save = Save
menu-load = Load
menu-scores = Best times and scores
menu-settings = Settings
menu-profiles = Profiles
menu-cabinet = Choose a game
menu-quit = Quit
menu-continue = Continue
menu-new-game = New game
menu-continue-playing = The game that you are playing
menu-continue-save-point = From your last save point
menu-new-game-forgets = A new game forgets your save point.
menu-new-game-ends = A new game ends the one that you are playing.
menu-new-game-yes = Begin a new game
menu-drop-player = Play on without { $name }
menu-more-levels = More levels
menu-online = Play online

online-about = Two players, each on their own computer. The guest does not need the game.
online-one-player = This game is for one player, so it cannot be hosted. You can still join another.
online-not-a-game = A play-test, a recording or a level with errors cannot be hosted.
online-restart-first = This run began before the game had a second player. Restart the level, and then host.
online-reach = It works on one network, over a VPN, or through a forwarded UDP port.
online-host = Host this game
online-join = Join a game
online-join-about = Paste the invite that the host sent you.
online-not-an-invite = That is not a whole invite. It looks like ADDRESS:PORT/SECRET.
online-send-invite = Send this invite to your guest, and to nobody else.
online-copy = Copy the invite
online-copied = Copied
online-play-meanwhile = Play until they come
online-stop-hosting = Stop hosting
online-leave = Leave the game
online-save-recording = Save a recording
online-together = You are playing together. The ping is { $ms } ms.
online-calling = Calling the host…
online-receiving = Receiving the game: { $percent }%
online-joining = Joining…
online-guest-arriving = Your guest is getting the game…
online-guest-joined = Your guest has joined.
online-may-rejoin = The same invite lets them in again.
online-hosting = HOSTING
online-ping = PING { $ms } MS
online-the-host = THE HOST
online-the-guest = YOUR GUEST
online-waiting-for-host = WAITING FOR THE HOST
online-waiting-for-guest = WAITING FOR YOUR GUEST
online-host-paused = THE HOST HAS PAUSED
online-guest-paused = YOUR GUEST HAS PAUSED
online-no-such-place = The address { $place } was not found. Check the invite.
online-no-socket = The network cannot be used: { $cause }.
online-not-sendable = This game cannot be sent to a guest. { $cause }
online-no-answer = There is no answer from the host. Check that they are still hosting, and that the address and UDP port lead to them.
online-wrong-secret = The host refused the invite, because its secret is wrong. Ask for the invite again: it changes each time they host.
online-full = The host has a guest already.
online-other-release = These releases cannot play together. The host has { $theirs }, and you have { $ours }.
online-host-lost = The connection to the host was lost.
online-guest-lost = The connection to the guest was lost.
online-host-left = The host has left.
online-guest-left = The guest has left.
online-host-unusable = What the host sent cannot be used: { $cause }.
online-guest-unusable = What the guest sent cannot be used: { $cause }.
online-desync = The game has stopped on a desync: the two worlds differ by tick { $tick }.
online-desync-kept = The recordings are in { $folder }
online-desync-not-kept = The recordings could not be kept. { $cause }

cabinet-open = Open now
cabinet-built-in = Built in
cabinet-has-saves = Continue or load
cabinet-broken = Cannot be opened
cabinet-open-bundle = Open a .sdgame file
cabinet-add = Add a game's folder
cabinet-add-about = Type the path of a folder that holds a game.toml.
cabinet-remove = Take a game off the list
cabinet-remove-about = Its folder or file stays.

saves-slot = Slot { $number }
saves-continue = Where you left off
saves-empty = Empty
saves-none = There are no saves of this game yet.
saves-level = Level { $number }
saves-replace = Replace this save?
saves-replace-yes = Replace it
saves-saved = Saved.
saves-loading = Loading…
saves-not-saved = The game was not saved. { $cause }
saves-not-loaded = The save was not loaded. { $cause }
saves-item-dropped = The game has changed, and no longer has the item { $item }.
saves-point-moved = The level has changed. You go on from the save point that is nearest to where yours was.
saves-point-lost = The level has changed, and your save point is gone or unsafe. You go on from the level's start, with all that you had.
saves-place-missing = This room has no place named { $place }, so you are at its start.
saves-quit-anyway = Quit again to leave without it.

scores-not-won = Not won yet
scores-time = Time
scores-score = Score
scores-with-help = With help
scores-about = A run that was slowed down, rewound or changed in the debugger counts under "With help".

settings-language = Language
settings-no-font = { $language } (no font)
settings-view = View (F12)
settings-view-2d = 2D
settings-view-3d = 3D
settings-theme = Theme
settings-theme-dark = Dark
settings-theme-light = Light
settings-theme-system = System
settings-background = Background colour
settings-background-about = The colour round the game. Type red, green and blue as in #1A2B3C.
settings-background-wrong = That is not six hexadecimal digits.
settings-scale = Size of menus and panels
settings-full-screen = Full screen
settings-ghost = Race the ghost of your best run
settings-reduce-motion = Reduce motion
settings-effects = Effects volume
settings-music = Music volume
settings-mute = Mute
settings-speed = Game speed
settings-keys = Keys
settings-help-about = Hold { $rewind } in a game to rewind. That, or a speed under 100%, is marked in the scores.

keys-title = Keys: { $game }
keys-alone = Alone
keys-first = Player 1
keys-second = Player 2
keys-press = Press a key
keys-press-about = Press the new key, or Esc to keep the old one.
keys-reserved = { $key } is kept for the program. Press another key.
keys-clash = Clash: { $key } is both "{ $first }" and "{ $second }".
keys-of-player = { $action } ({ $player })
keys-reset = Reset these keys
control-move = Move
control-left = Left
control-right = Right
control-up = Up
control-down = Down
control-attack = Attack
control-jump = Jump
control-talk = Talk
control-faster = Faster enemies
control-slower = Slower enemies
control-start = Start, or try again
control-menu = Menu
control-rewind = Rewind
control-skip = Skip a level
control-new = New game
control-continue = Continue
control-mute = Mute

profiles-playing = Playing now
profiles-new = New profile
profiles-choose = Play as this profile
profiles-rename = Rename
profiles-delete = Delete
profiles-about = Each profile has its own settings, saves and scores, on this computer.
profiles-name-about = Type a name, in any script.
profiles-delete-about = Its settings, saves and scores will be gone for good.
profiles-name-empty = A name needs at least one letter or sign.
profiles-name-long = A name has at most { $most } characters.
profiles-name-taken = There is a profile with that name already.

notice-no-font = This computer has no font for { $language }, so the text stays in English. Install one, such as Noto Sans CJK, and start the game again.
notice-damaged = A damaged file was set aside as { $path } ({ $cause }).
notice-newer = A file from a newer release was set aside as { $path }.
notice-no-3d = The graphics driver cannot draw the 3D view ({ $cause }), so the game goes on in 2D.
notice-storage-full = The browser's storage is full, so saves and work will not outlast this page. Free some space, or download your work.
notice-storage-forbidden = The browser lets this page store nothing, so saves and work will not outlast it.
notice-not-kept = Your profile cannot be kept. { $cause }
notice-muted = Sound off
notice-unmuted = Sound on
notice-dismiss = Dismiss
