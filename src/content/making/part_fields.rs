//! What each part does, and its fields. The forms and the manual's reference are both made from this.

use super::field::{needed, optional};
use super::{Field, Shape};
use crate::content::{Drawn, In3d, Part};

impl Part {
    pub fn help(self) -> &'static str {
        match self {
            Self::Player => "Is moved by the keys",
            Self::Health => "Can be hurt. With no `player`, it is an enemy",
            Self::Boss => "A level with bosses is won by killing them all",
            Self::Blocks => "Is solid",
            Self::Attack => "The attack key makes the player's box hurt enemies",
            Self::Patrol => "Walks back and forth or stands, as the seed rolls",
            Self::Fire => "Burns at the corner nearest to a player in range",
            Self::Trap => "Hurts a player who steps in, and vanishes",
            Self::Run => "How quickly the player's speed changes",
            Self::Jump => "The jump key jumps",
            Self::Fly => "The jump key pushes up while it is held",
            Self::Flap => "Each press of the jump key sends the player up",
            Self::Stompable => "Landing on it deals 1",
            Self::Throw => "The attack key throws a shot, once the player has a power-up",
            Self::Shot => "Flies straight until it hits or its time ends",
            Self::Walk => "Turns round at walls and, in a side view, at edges",
            Self::Chase => {
                "Runs at a player in range. It stops at edges in a side view, and slides along walls from above"
            }
            Self::Patterns => "Charges and shoots in turn",
            Self::Path => {
                "Follows its row's path and back, without gravity. With `blocks` it carries a player in a side view"
            }
            Self::Touch => "Acts on a player who overlaps it. On an enemy, only `hurt` acts",
            Self::Score => "Gives points when it is killed",
            Self::Item => "Goes into the inventory when touched",
            Self::Lock => "Vanishes when touched by a player with an item",
            Self::Burns => "Vanishes when it stops a player's shot",
            Self::Talk => "Speaks when the talk key is pressed nearby. A side view with no such key uses `up`",
            Self::Animation => "Goes through pictures, by what it is doing",
            Self::Switch => "Works the rows that its `to=` names. It has the pose `lit` while it is on",
            Self::Linked => "Is worked by the switches that lead to its `name=`",
            Self::Exit => "Takes the players to its `to=`. It is a `place` too",
            Self::Place => "Somewhere for an exit to lead to",
            Self::Tiles => "Is drawn from a set of tiles, to fit its neighbours",
            Self::Prop => "Is decoration, which changes no run",
            Self::Drawn => "Gives the picture a size and a place apart from the box",
            Self::In3d => "Says how it looks in 3D, where the usual will not do",
            Self::Order => "Is drawn as on a layer of a map: under all that has no `order`, and then row by row",
            Self::Unseen => "Is drawn only in the editor",
            Self::Glide => "Holding the jump key slows a fall",
            Self::Shoots => "Stands, and shoots at a player in range whom it can see",
            Self::Ring => "An attack for `patterns`: eight shots, all round",
            Self::Wave => "An attack for `patterns`: a shot along the ground, each way",
            Self::Rain => "An attack for `patterns`: shots that come down on and beside the player",
            Self::Phases => "Changes the order of the attacks of `patterns` as its health falls",
            Self::Armour => "Can be hurt only while it is dazed after a charge of its `patterns`, and then once",
            Self::ThrowsOff => "A stomp that does not hurt it throws the player aside, and keeps it safe for longer",
            Self::Pursues => "Goes along its `path` once, keeps up with the players, and drops back for a new life",
            Self::Missile => "Waits for a player, lines up with them under a warning sign, and flies the way it faces",
            Self::Spin => "Is a row of beads across its box, which turns. Only the beads `touch`",
            Self::Crumbles => "Gives way under a player or, if it is a wall, when one comes against it",
            Self::Secret => "Is counted apart from what else is collected, and has a star on the level map",
            Self::Shield => "Is picked up, and takes the next blow, unless that is a trap's",
            Self::Magnet => "Is picked up, and then collects what only scores. With `item`, it works while it is held",
            Self::Grows => "Is picked up, heals, and adds to the players' full health for the rest of the game",
            Self::Price => "Is picked up only by a player who can pay",
        }
    }

    /// A part with none is written `true`.
    pub fn fields(self) -> Vec<Field> {
        match self {
            Self::Boss | Self::Stompable | Self::Burns | Self::Exit | Self::Place | Self::Unseen | Self::Secret => {
                Vec::new()
            }
            Self::Player => vec![needed("speed", Shape::SPEED, "How fast they go")],
            Self::Health => vec![
                needed("points", Shape::Whole { least: 1, most: 65_535, unit: "health" }, "What it starts with"),
                needed("invincible_ticks", Shape::TICKS, "How long it is safe after a hit"),
            ],
            Self::Blocks => vec![needed(
                "",
                Shape::Word(&["everyone", "enemies", "from_above"]),
                "`enemies` is for a game seen from above. `from_above` is a ledge that can be jumped up through",
            )],
            Self::Attack => vec![
                needed("damage", Shape::HEALTH, "What a blow takes"),
                needed("size", Shape::SIZE, "The player's box during it"),
                needed("ticks", Shape::TICKS, "How long it lasts"),
                needed("cooldown_ticks", Shape::TICKS, "The wait before the next"),
                needed("picture", Shape::Faced, "Shown during it"),
            ],
            Self::Patrol => vec![
                needed("percent_moving", Shape::Whole { least: 0, most: 100, unit: "%" }, "The chance that it moves"),
                needed("slowest", Shape::SPEED, "The least speed that is rolled"),
                needed("fastest", Shape::SPEED, "The greatest"),
            ],
            Self::Fire => vec![
                needed("damage", Shape::HEALTH, "What the fire takes"),
                needed("range", Shape::PIXELS, "How near a player must be"),
                needed("size", Shape::SIZE, "The fire's box"),
                needed("picture", Shape::Picture, "The fire at the top left. It is turned for the other corners"),
            ],
            Self::Trap => vec![needed("damage", Shape::HEALTH, "What it takes, even from an invincible player")],
            Self::Run => vec![
                needed("acceleration", Shape::ACCELERATION, "On the ground, with an arrow held"),
                needed("braking", Shape::ACCELERATION, "On the ground, with none"),
                needed("air_acceleration", Shape::ACCELERATION, "In the air"),
            ],
            Self::Jump => vec![
                needed("speed", Shape::PACE, "Upwards, on leaving the ground"),
                needed("cut_speed", Shape::PACE, "Letting go slows the rise to this"),
                needed("stomp_speed", Shape::PACE, "Upwards, after landing on an enemy"),
                needed("grace_ticks", Shape::TICKS, "How long past an edge a press still jumps"),
                needed("buffer_ticks", Shape::TICKS, "How long before landing a press counts"),
                optional("again_with", Shape::Kind(Self::Item), "The item that gives a second jump"),
            ],
            Self::Fly => vec![
                needed("thrust", Shape::ACCELERATION, "It must be more than gravity"),
                needed("rise_speed", Shape::PACE, "The fastest climb"),
            ],
            Self::Flap => vec![needed("speed", Shape::PACE, "Upwards, on each press")],
            Self::Throw => vec![
                needed("shot", Shape::Kind(Self::Shot), "What is thrown"),
                needed("cooldown_ticks", Shape::TICKS, "The wait before the next"),
                optional("needs", Shape::Kind(Self::Item), "An item that does in place of a power-up"),
                optional("always", Shape::Flag, "It needs neither"),
            ],
            Self::Shot => vec![
                needed("speed", Shape::PACE, "How fast it flies"),
                needed("damage", Shape::HEALTH, "What a hit takes"),
                needed("ticks", Shape::TICKS, "How long it flies"),
            ],
            Self::Walk | Self::Path => vec![needed("speed", Shape::SPEED, "Unless its row has a `speed=`")],
            Self::Chase => vec![
                needed("speed", Shape::SPEED, "How fast it runs"),
                needed("range", Shape::PIXELS, "How near a player must be"),
            ],
            Self::Patterns => vec![
                needed("rest_ticks", Shape::TICKS, "Between two attacks"),
                needed("warning_ticks", Shape::TICKS, "How long it shows what is coming"),
                needed("charge.speed", Shape::SPEED, "How fast it charges"),
                needed("charge.ticks", Shape::TICKS, "How long for"),
                needed("volley.shot", Shape::Kind(Self::Shot), "What it shoots"),
                needed(
                    "volley.count",
                    Shape::Whole { least: 0, most: 255, unit: "shots" },
                    "The first is aimed at the player",
                ),
                needed("volley.spread", Shape::PIXELS, "How much further aside each other is aimed"),
            ],
            Self::Glide => vec![
                needed("fall_speed", Shape::PACE, "The fastest fall while it is held"),
                optional("needs", Shape::Kind(Self::Item), "The item that it takes"),
            ],
            Self::Shoots => vec![
                needed("shot", Shape::Kind(Self::Shot), "What it shoots"),
                needed("range", Shape::PIXELS, "How near a player must be"),
                needed("rest_ticks", Shape::TICKS, "After each shot"),
                needed("warning_ticks", Shape::TICKS, "How long it has the pose `before_volley`"),
            ],
            Self::Ring | Self::Wave => vec![needed("shot", Shape::Kind(Self::Shot), "What it shoots")],
            Self::Rain => vec![
                needed("shot", Shape::Kind(Self::Shot), "What comes down"),
                needed("count", Shape::Whole { least: 0, most: 255, unit: "shots" }, "The first is over the player"),
                needed("spread", Shape::PIXELS, "Between two of them"),
                needed("height", Shape::PIXELS, "How far above the enemy they begin"),
            ],
            Self::Phases => vec![needed("", Shape::Phases, "Before the first, it makes each of its attacks in turn")],
            Self::Armour => vec![
                needed("dazed_ticks", Shape::TICKS, "How long it is open to a blow"),
                optional("stops_shots", Shape::Flag, "Even then, only a stomp or a strike hurts it"),
            ],
            Self::ThrowsOff => vec![needed("", Shape::PACE, "Sideways")],
            Self::Pursues => vec![needed("behind", Shape::PIXELS, "The widest gap that it leaves")],
            Self::Missile => vec![
                needed("speed", Shape::SPEED, "Unless its row has a `speed=`"),
                needed("range", Shape::PIXELS, "How far off it wakes, and stays during the warning"),
                needed("warning_ticks", Shape::TICKS, "How long it lines up for"),
            ],
            Self::Spin => vec![
                needed("beads", Shape::Whole { least: 1, most: 255, unit: "beads" }, "Each is its picture"),
                needed("ticks", Shape::SOME_TICKS, "For a whole turn"),
                optional("anticlockwise", Shape::Flag, "It turns the other way"),
            ],
            Self::Crumbles => vec![
                needed("ticks", Shape::TICKS, "How long it holds"),
                optional("gone_ticks", Shape::TICKS, "How long until it is back. Otherwise it stays gone"),
            ],
            Self::Shield => vec![needed("safe_ticks", Shape::SOME_TICKS, "How long the player is safe after the blow")],
            Self::Magnet => vec![
                needed("range", Shape::PIXELS, "How far it reaches"),
                optional("ticks", Shape::TICKS, "How long it lasts. Otherwise, until the level ends"),
            ],
            Self::Grows => vec![needed("", Shape::Whole { least: 0, most: 255, unit: "health" }, "What it adds")],
            Self::Price => vec![needed("", Shape::POINTS, "Taken from the score")],
            Self::Touch => vec![
                optional("hurt", Shape::HEALTH, "What it takes"),
                optional("collect", Shape::POINTS, "What it scores, and then it vanishes"),
                optional("heal", Shape::HEALTH, "What it gives back, and then it vanishes"),
                optional("bounce", Shape::PACE, "Throws the player up or, from above, away from its middle"),
                optional("power_up", Shape::Flag, "Lets the player throw, and then it vanishes"),
                optional("checkpoint", Shape::Flag, "The next life starts here"),
                optional("save", Shape::Flag, "Heals, and the game goes on from here after a loss"),
            ],
            Self::Score => vec![needed("", Shape::POINTS, "The reward")],
            Self::Item => vec![needed("", Shape::Text, "What the player is told")],
            Self::Lock => vec![needed("", Shape::Kind(Self::Item), "What opens it")],
            Self::Talk => vec![needed("", Shape::Lines, "One for each press")],
            Self::Animation => vec![
                needed("frame_ticks", Shape::SOME_TICKS, "How long each is shown"),
                needed("poses", Shape::Poses, "Facing right. A pose with none shows the kind's `picture`"),
                optional("up", Shape::Poses, "Facing up"),
                optional("down", Shape::Poses, "Facing down"),
                optional("powered", Shape::Poses, "For a player with a power-up"),
            ],
            Self::Switch => vec![needed(
                "",
                Shape::Word(&["once", "toggle", "held"]),
                "It stays on for good, turns on and off, or is on while it is stood on",
            )],
            Self::Linked => vec![needed(
                "",
                Shape::Word(&["opens", "moves"]),
                "While a switch is on, it is out of the way, or it follows its `path`",
            )],
            Self::Tiles => vec![needed("", Shape::Picture, "The set: 3 square tiles high, and 4 to 16 wide")],
            Self::Prop => vec![needed("", Shape::Word(&["behind", "front"]), "Where it is drawn")],
            Self::Drawn => vec![
                needed("size", Shape::SIZE, "The picture's"),
                optional("offset", Shape::Place { furthest: Drawn::FURTHEST }, "From the box's top left, facing right"),
            ],
            Self::Order => {
                vec![needed("", Shape::Whole { least: 0, most: 65_535, unit: "layers" }, "Counted from the back")]
            }
            Self::In3d => {
                let from = |least| Shape::Whole { least, most: In3d::LONGEST, unit: "px" };
                vec![
                    optional(
                        "height",
                        from(-In3d::LONGEST),
                        "From above, it is a block so high. 0 lies flat, and less is a hole",
                    ),
                    optional("depth", from(1), "From its front to its back. From above, it then stands up"),
                    optional("light", from(0), "How far its light reaches, in its picture's colour"),
                ]
            }
        }
    }
}
