//! Every value that a part keeps, as a number. The debugger shows, plots, compares and pokes them through this table.

use super::{Actor, Change, Entity, EntityId, Poke, World};
use crate::content::{Game, Kind, KindId, Moves, Part, Pose};
use crate::geom::{Direction, Length, Pixel, Speed, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    X,
    Y,
    /// How fast it goes, whichever way.
    Speed,
    Across,
    Down,
    Facing,
    Health,
    Invincible,
    Attack,
    Cooldown,
    Direction,
    TopSpeed,
    Standing,
    Grace,
    Buffer,
    HasJumpedAgain,
    Pattern,
    PatternTicks,
    Phase,
    Rest,
    Flight,
    Respawn,
    Switch,
    Shield,
    Warning,
    Crumbles,

    // These are the run's, and no one entity's.
    Timescale,
    Lives,
    Score,
    Powered,
    ExtraHealth,
    Magnet,
    Item(KindId),
}

/// What a quantity's number means.
#[derive(Clone, Debug, PartialEq)]
pub enum Unit {
    /// With its least and its greatest value, and what follows it.
    Decimal(f64, f64, &'static str),
    Whole(f64, f64, &'static str),
    /// The ticks that are left.
    Timer,
    /// 0 or 1.
    Flag,
    /// The number is an index of these.
    Choice(Vec<&'static str>),
}

impl Quantity {
    /// Those that an entity of this kind has.
    pub fn of_kind(kind: &Kind, game: &Game) -> Vec<Self> {
        let moves = !kind.is_obstacle();
        let lives = kind.health.is_some();
        let jumps = kind.jump.is_some();
        let has = [
            (Self::X, true),
            (Self::Y, true),
            (Self::Speed, moves),
            (Self::Across, moves),
            (Self::Down, moves),
            (Self::Standing, jumps),
            (Self::Grace, jumps),
            (Self::Buffer, jumps),
            (Self::HasJumpedAgain, kind.jump.as_ref().is_some_and(|jump| jump.again_with.is_some())),
            (Self::Health, lives),
            (Self::Invincible, lives),
            (Self::Attack, kind.attack.is_some()),
            (Self::Cooldown, kind.attack.is_some() || kind.throw.is_some()),
            (Self::Pattern, kind.patterns.is_some()),
            (Self::PatternTicks, kind.patterns.is_some()),
            (Self::Phase, kind.path.is_some()),
            (Self::Rest, kind.path.is_some()),
            (Self::Flight, kind.shot.is_some()),
            (Self::Direction, kind.patrol.is_some()),
            (Self::TopSpeed, kind.is_player() || kind.patrol.is_some() || kind.usual_speed().is_some()),
            (Self::Facing, lives),
            (Self::Respawn, kind.is_player() && game.lives() > 1),
            (Self::Switch, kind.switch.is_some()),
            (Self::Shield, kind.is_player() && game.has_part(Part::Shield)),
            (Self::Warning, kind.missile.is_some() || kind.shoots.is_some()),
            (Self::Crumbles, kind.crumbles.is_some()),
        ];
        has.into_iter().filter(|&(_, has)| has).map(|(quantity, _)| quantity).collect()
    }

    pub fn of_the_run(game: &Game) -> Vec<Self> {
        game.has_timescale().then_some(Self::Timescale).into_iter().chain(Self::carried(game)).collect()
    }

    /// Those of the run's that go with the player.
    pub fn carried(game: &Game) -> Vec<Self> {
        let has_power_ups = game.kinds().any(|(_, kind)| kind.touch.as_ref().is_some_and(|touch| touch.power_up));
        let has = [
            (Self::Lives, game.uses_shared_rules()),
            (Self::Score, game.uses_shared_rules() && game.keeps_score()),
            (Self::Powered, has_power_ups),
            (Self::ExtraHealth, game.has_part(Part::Grows)),
            (Self::Magnet, game.kinds().any(|(_, kind)| kind.magnet.is_some() && kind.item.is_none())),
        ];
        let items = game.kinds().filter(|(_, kind)| kind.item.is_some()).map(|(id, _)| Self::Item(id));
        has.into_iter().filter(|&(_, has)| has).map(|(quantity, _)| quantity).chain(items).collect()
    }

    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::X => "x",
            Self::Y => "y",
            Self::Speed => "Speed",
            Self::Across => "Speed right",
            Self::Down => "Speed down",
            Self::Facing => "Facing",
            Self::Health => "Health",
            Self::Invincible => "Invincible",
            Self::Attack => "Attack",
            Self::Cooldown => "Cooldown",
            Self::Direction => "Direction",
            Self::TopSpeed => "Top speed",
            Self::Standing => "Standing",
            Self::Grace => "Grace",
            Self::Buffer => "Buffer",
            Self::HasJumpedAgain => "Second jump used",
            Self::Pattern => "Pattern",
            Self::PatternTicks => "Pattern left",
            Self::Phase => "Round trip",
            Self::Rest => "Rest",
            Self::Flight => "Flight",
            Self::Respawn => "Next life in",
            Self::Switch => "Switched on",
            Self::Shield => "Shield",
            Self::Warning => "Next move in",
            Self::Crumbles => "Crumbles in",
            Self::ExtraHealth => "Extra health",
            Self::Magnet => "Magnet",
            Self::Timescale => "Timescale",
            Self::Lives => "Lives",
            Self::Score => "Score",
            Self::Powered => "Power-up",
            Self::Item(item) => &game[item].name,
        }
    }

    /// Where the name leaves a doubt.
    pub fn help(self) -> Option<&'static str> {
        Some(match self {
            Self::Down => "Below 0, it is rising.",
            Self::TopSpeed => "How fast it goes while it walks or runs.",
            Self::Grace => "A press on any of the next so many ticks would jump, also past an edge.",
            Self::Buffer => "The last press would still jump on any of the next so many ticks, if there were ground.",
            _ => return None,
        })
    }

    /// Like [`Self::unit`], with the health that the entity has gained.
    pub fn unit_in(self, id: Option<EntityId>, kind: &Kind, world: &World, game: &Game) -> Unit {
        match (self, id.and_then(|id| world.actor(id))) {
            (Self::Health, Some(actor)) => Unit::Whole(1.0, actor.full_health(game).into(), ""),
            _ => self.unit(kind),
        }
    }

    /// `kind` is that of its entity. For one of the run's, any will do.
    pub fn unit(self, kind: &Kind) -> Unit {
        let fastest = f64::from(Change::FASTEST);
        let furthest = f64::from(Pixel::LIMIT);
        match self {
            Self::X | Self::Y => Unit::Decimal(-furthest, furthest, ""),
            Self::Speed | Self::Across | Self::Down => Unit::Decimal(-fastest, fastest, " px a tick"),
            Self::TopSpeed => Unit::Decimal(Speed::SLOWEST.into(), Speed::FASTEST.into(), " px a tick"),
            Self::Health => Unit::Whole(1.0, kind.full_health().into(), ""),
            Self::Invincible | Self::Attack | Self::Cooldown | Self::Grace | Self::Buffer => Unit::Timer,
            Self::PatternTicks | Self::Rest | Self::Flight | Self::Respawn => Unit::Timer,
            Self::Warning | Self::Crumbles | Self::Magnet => Unit::Timer,
            Self::ExtraHealth => Unit::Whole(0.0, u8::MAX.into(), ""),
            Self::Shield => Unit::Flag,
            Self::Phase => Unit::Whole(0.0, 99.0, "%"),
            Self::Timescale => Unit::Whole(-3.0, 3.0, ""),
            Self::Lives => Unit::Whole(1.0, u8::MAX.into(), ""),
            Self::Score => Unit::Whole(0.0, u32::MAX.into(), ""),
            Self::Standing | Self::HasJumpedAgain | Self::Switch | Self::Powered | Self::Item(_) => Unit::Flag,
            Self::Facing => Unit::Choice(Direction::ALL.map(Direction::name).into()),
            Self::Direction => Unit::Choice(Moves::ALL.map(Moves::name).into()),
            Self::Pattern => Unit::Choice(Pose::OF_A_BOSS.map(Pose::name).into()),
        }
    }

    /// `None` for an entity that is not there, and for a countdown that is not running. The run's need no `id`.
    pub fn read(self, id: Option<EntityId>, world: &World, game: &Game) -> Option<f64> {
        let carried = &world.state.carried;
        let entity = || world.entity(id?);
        Some(match self {
            Self::Timescale => world.timescale.get().into(),
            Self::Lives => carried.lives.into(),
            Self::Score => carried.score.into(),
            Self::Powered => carried.is_powered.into(),
            Self::Item(item) => carried.has(item).into(),
            Self::ExtraHealth => carried.extra_health.into(),
            Self::Magnet => world.tick.until(world.state.pull?.until).0.into(),
            Self::Crumbles => world.ticks_until_it_crumbles(entity()?.id())?.0.into(),
            Self::X => entity()?.at().x.to_pixels(),
            Self::Y => entity()?.at().y.to_pixels(),
            Self::Switch => world.is_switched_on(entity()?.id()).into(),
            _ => self.of_actor(entity().and_then(Entity::actor)?, world, game)?,
        })
    }

    fn of_actor(self, actor: &Actor, world: &World, game: &Game) -> Option<f64> {
        let now = world.tick;
        let left = |until| f64::from(now.until(until).0);
        let motion = &actor.motion;
        let velocity = world.velocity_of(actor, game);
        Some(match self {
            Self::Speed => velocity.length().to_pixels(),
            Self::Across => velocity.x.to_pixels(),
            Self::Down => velocity.y.to_pixels(),
            Self::Facing => Direction::ALL.iter().position(|&way| way == actor.facing)? as f64,
            Self::Health => actor.health.into(),
            Self::Shield => actor.shield.is_some().into(),
            Self::Invincible => left(actor.invincible_until),
            Self::Attack => left(actor.attacking_until),
            Self::Cooldown => actor.attacking_until.max(now).until(actor.cooling_until).0.into(),
            Self::Direction => Moves::ALL.iter().position(|moves| moves.0 == actor.heading)? as f64,
            Self::TopSpeed => actor.speed.into(),
            Self::Standing => (!motion.is_in_the_air()).into(),
            Self::Grace => left(motion.jump.allowed_until),
            Self::Buffer => left(motion.jump.wanted_until.previous()),
            Self::HasJumpedAgain => motion.jump.has_jumped_again.into(),
            Self::Pattern => Pose::OF_A_BOSS.iter().position(|&pose| pose == motion.pose)? as f64,
            Self::PatternTicks | Self::Rest | Self::Flight | Self::Respawn | Self::Warning => {
                left(motion.countdown.end()?)
            }
            Self::Phase => (motion.path.travelled.0 as f64 * 100.0
                / motion.path.track.round_trip().max(Length(1)).0 as f64)
                .round(),
            _ => return None,
        })
    }

    /// The poke that gives it `value`. `None` for what is only shown.
    pub fn poke(self, value: f64, id: Option<EntityId>, world: &World, game: &Game) -> Option<Poke> {
        let is_set = value != 0.0;
        let ticks = Ticks(value as u32);
        let thousandths = (value * 1000.0).round() as i32;
        let entity = || world.entity(id?);
        let keeps_its_speed = || entity().and_then(Entity::actor).is_some_and(|actor| actor.keeps_its_speed(game));
        let change = match self {
            Self::Timescale => return Some(Poke::Timescale((value as i8).into())),
            Self::Lives => return Some(Poke::Lives(value as u8)),
            Self::Score => return Some(Poke::Score(value as u32)),
            Self::Powered => return Some(Poke::Powered(is_set)),
            Self::Item(item) => return Some(Poke::Item(item.index() as u16, is_set)),
            Self::X => Change::Position(Pixel::nearest(value, entity()?.at().y.to_pixels())),
            Self::Y => Change::Position(Pixel::nearest(entity()?.at().x.to_pixels(), value)),
            Self::Across if keeps_its_speed() => Change::Across(thousandths),
            Self::Down if keeps_its_speed() => Change::Down(thousandths),
            Self::Speed | Self::Across | Self::Down | Self::Facing => return None,
            Self::Shield | Self::Crumbles | Self::ExtraHealth | Self::Magnet => return None,
            Self::Health => Change::Health(value as u16),
            Self::Invincible => Change::Invincible(ticks),
            Self::Attack => Change::Attack(ticks),
            Self::Cooldown => Change::Cooldown(ticks),
            Self::Direction => Change::Direction(Moves::ALL.get(value as usize)?.0),
            Self::TopSpeed => Change::Speed(Speed::nearest(value)),
            Self::Standing => Change::Standing(is_set),
            Self::Grace => Change::Grace(ticks),
            Self::Buffer => Change::Buffer(ticks),
            Self::HasJumpedAgain => Change::HasJumpedAgain(is_set),
            Self::Pattern => Change::Pattern(*Pose::OF_A_BOSS.get(value as usize)?),
            Self::PatternTicks | Self::Rest | Self::Flight | Self::Respawn | Self::Warning => Change::Countdown(ticks),
            Self::Phase => Change::Phase(value as u8),
            Self::Switch => Change::Switch(is_set),
        };
        Some(Poke::Entity(id?, change))
    }
}

impl Unit {
    /// Without what follows a number.
    pub fn text(&self, value: Option<f64>) -> String {
        let Some(value) = value else { return "none".into() };
        match self {
            // Adding 0 makes -0 into 0.
            Self::Decimal(..) | Self::Whole(..) | Self::Timer => ((value * 1000.0).round() / 1000.0 + 0.0).to_string(),
            Self::Flag => if value == 0.0 { "no" } else { "yes" }.into(),
            Self::Choice(names) => names.get(value as usize).copied().unwrap_or_default().into(),
        }
    }
}
