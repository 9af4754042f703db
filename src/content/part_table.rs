//! Every part that a kind can have: in which views, since which version, and for whom.

use strum::{Display, EnumIter, IntoEnumIterator};

use super::{Game, Kind};

/// Shown as `game.toml` spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Part {
    Player,
    Health,
    Boss,
    Blocks,
    Attack,
    Patrol,
    Fire,
    Trap,
    Run,
    Jump,
    Glide,
    Fly,
    Flap,
    Stompable,
    Throw,
    Shot,
    Walk,
    Chase,
    Shoots,
    Patterns,
    Ring,
    Wave,
    Rain,
    Phases,
    Armour,
    ThrowsOff,
    Path,
    Pursues,
    Missile,
    Spin,
    Crumbles,
    Touch,
    Secret,
    Shield,
    Magnet,
    Grows,
    Price,
    Score,
    Item,
    Lock,
    Burns,
    Talk,
    Animation,
    Switch,
    Linked,
    Exit,
    Place,
    Tiles,
    Prop,
    Drawn,
    #[strum(serialize = "in_3d")]
    In3d,
    Order,
    Unseen,
}

/// The version of `game.toml` from which a part works in a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Since {
    One,
    Two,
    Never,
}

/// The kinds that a part is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum For {
    Any,
    Player,
    Enemy,
    /// What has no `health`.
    Lifeless,
    /// What neither lives nor moves.
    Obstacle,
}

pub(super) struct Row {
    pub from_above: Since,
    pub from_the_side: Since,
    pub is_for: For,
    is_in: fn(&Kind) -> bool,
}

impl Part {
    /// A kind has at most one of each of these groups.
    pub(super) const WAYS_TO_MOVE: [Self; 9] = [
        Self::Player,
        Self::Patrol,
        Self::Walk,
        Self::Chase,
        Self::Shoots,
        Self::Patterns,
        Self::Path,
        Self::Shot,
        Self::Missile,
    ];
    pub(super) const WAYS_TO_LINK: [Self; 4] = [Self::Switch, Self::Linked, Self::Exit, Self::Place];

    pub(super) fn row(self) -> Row {
        use Since::{Never, One, Two};
        let row = |from_above, from_the_side, is_for, is_in| Row { from_above, from_the_side, is_for, is_in };
        match self {
            Self::Player => row(One, One, For::Any, |kind| kind.player.is_some()),
            Self::Health => row(One, One, For::Any, |kind| kind.health.is_some()),
            Self::Boss => row(One, One, For::Enemy, |kind| kind.boss),
            Self::Blocks => row(One, One, For::Lifeless, |kind| kind.blocks.is_some()),
            Self::Attack => row(One, Never, For::Player, |kind| kind.attack.is_some()),
            Self::Patrol => row(One, Never, For::Enemy, |kind| kind.patrol.is_some()),
            Self::Fire => row(One, Never, For::Enemy, |kind| kind.fire.is_some()),
            Self::Trap => row(One, Never, For::Obstacle, |kind| kind.trap.is_some()),
            Self::Run => row(Never, One, For::Player, |kind| kind.run.is_some()),
            Self::Jump => row(Never, One, For::Player, |kind| kind.jump.is_some()),
            Self::Fly => row(Never, One, For::Player, |kind| kind.fly.is_some()),
            Self::Flap => row(Never, Two, For::Player, |kind| kind.flap.is_some()),
            Self::Stompable => row(Never, One, For::Enemy, |kind| kind.stompable),
            Self::Throw => row(Two, One, For::Player, |kind| kind.throw.is_some()),
            Self::Shot => row(Two, One, For::Lifeless, |kind| kind.shot.is_some()),
            Self::Walk => row(Two, One, For::Enemy, |kind| kind.walk.is_some()),
            Self::Chase => row(Two, One, For::Enemy, |kind| kind.chase.is_some()),
            Self::Patterns => row(Two, One, For::Enemy, |kind| kind.patterns.is_some()),
            Self::Path => row(Two, One, For::Any, |kind| kind.path.is_some()),
            Self::Touch => row(Two, One, For::Any, |kind| kind.touch.is_some()),
            Self::Score => row(Two, One, For::Any, |kind| kind.score.is_some()),
            Self::Item => row(Two, One, For::Obstacle, |kind| kind.item.is_some()),
            Self::Lock => row(Two, One, For::Obstacle, |kind| kind.lock.is_some()),
            Self::Burns => row(Two, One, For::Obstacle, |kind| kind.burns),
            Self::Talk => row(Two, One, For::Obstacle, |kind| !kind.talk.is_empty()),
            Self::Animation => row(Two, One, For::Any, |kind| kind.animation.is_some()),
            Self::Switch => row(Two, Two, For::Obstacle, |kind| kind.switch.is_some()),
            Self::Linked => row(Two, Two, For::Lifeless, |kind| kind.linked.is_some()),
            Self::Exit => row(Two, Two, For::Obstacle, |kind| kind.exit),
            Self::Place => row(Two, Two, For::Obstacle, |kind| kind.place),
            Self::Glide => row(Never, Two, For::Player, |kind| kind.glide.is_some()),
            Self::ThrowsOff => row(Never, Two, For::Enemy, |kind| kind.throws_off.is_some()),
            Self::Phases => row(Two, Two, For::Enemy, |kind| !kind.phases.is_empty()),
            Self::Secret => row(Two, Two, For::Obstacle, |kind| kind.secret),
            Self::Shoots => row(Two, Two, For::Enemy, |kind| kind.shoots.is_some()),
            Self::Ring => row(Two, Two, For::Enemy, |kind| kind.ring.is_some()),
            Self::Wave => row(Two, Two, For::Enemy, |kind| kind.wave.is_some()),
            Self::Rain => row(Two, Two, For::Enemy, |kind| kind.rain.is_some()),
            Self::Armour => row(Two, Two, For::Enemy, |kind| kind.armour.is_some()),
            Self::Pursues => row(Two, Two, For::Lifeless, |kind| kind.pursues.is_some()),
            Self::Missile => row(Two, Two, For::Lifeless, |kind| kind.missile.is_some()),
            Self::Spin => row(Two, Two, For::Obstacle, |kind| kind.spin.is_some()),
            Self::Crumbles => row(Two, Two, For::Obstacle, |kind| kind.crumbles.is_some()),
            Self::Shield => row(Two, Two, For::Obstacle, |kind| kind.shield.is_some()),
            Self::Magnet => row(Two, Two, For::Obstacle, |kind| kind.magnet.is_some()),
            Self::Grows => row(Two, Two, For::Obstacle, |kind| kind.grows.is_some()),
            Self::Price => row(Two, Two, For::Obstacle, |kind| kind.price.is_some()),
            Self::Tiles => row(Two, Two, For::Obstacle, |kind| kind.tiles.is_some()),
            Self::Prop => row(Two, Two, For::Obstacle, |kind| kind.prop.is_some()),
            Self::Drawn => row(Two, Two, For::Any, |kind| kind.drawn.is_some()),
            Self::In3d => row(Two, Two, For::Any, |kind| kind.in_3d.is_some()),
            Self::Order => row(Two, Two, For::Obstacle, |kind| kind.order.is_some()),
            Self::Unseen => row(Two, Two, For::Obstacle, |kind| kind.unseen),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub(super) fn since_in_view_of(self, game: &Game) -> Since {
        let row = self.row();
        if game.is_seen_from_the_side() { row.from_the_side } else { row.from_above }
    }

    /// Whether it works in that game's view.
    pub fn suits(self, game: &Game) -> bool {
        self.since_in_view_of(game) != Since::Never
    }

    /// Whether the rules that both views share carry it out.
    pub fn is_shared(self) -> bool {
        self.row().from_above == Since::Two && (self == Self::Animation || !self.is_only_seen())
    }

    /// Whether it changes only how a kind looks.
    pub(super) fn is_only_seen(self) -> bool {
        matches!(
            self,
            Self::Tiles | Self::Prop | Self::Animation | Self::Drawn | Self::In3d | Self::Order | Self::Unseen
        )
    }
}

impl Kind {
    pub fn has(&self, part: Part) -> bool {
        (part.row().is_in)(self)
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> {
        Part::iter().filter(|&part| self.has(part))
    }
}
