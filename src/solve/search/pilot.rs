//! A world that a bot is playing, with the hands that steer and attack in it.

use super::guide::Chart;
use super::moves::Attack;
use crate::content::{Action, Game};
use crate::geom::{Direction, Factor, Length, Point, Rect, Ticks};
use crate::sim::{Actor, Controls, EntityId, Event, Input, Stance, World, step};

/// A shot is not spent on someone who will be safe for longer than this.
const LONGEST_SAFE: Ticks = Ticks(15);
/// What a simulated tick counts besides its movers.
const TICK_WORK: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// Holds these arrows.
    Arrows(Controls),
    /// To the middle of these positions, braking in time.
    Onto(Rect),
    /// Likewise, to something that moves.
    After(EntityId),
    /// From above, wherever the chart leads.
    Guided,
}

impl Steering {
    pub fn towards(way: Option<Direction>) -> Self {
        Self::Arrows(Controls::walking(way))
    }
}

impl Default for Steering {
    fn default() -> Self {
        Self::towards(None)
    }
}

#[derive(Clone)]
pub struct Pilot<'a> {
    pub world: World,
    pub game: &'a Game,
    /// Those that it has pressed, for each tick.
    pub keys: Vec<Controls>,
    /// Of the last tick.
    pub events: Vec<Event>,
    /// The health that has been lost, and 1 for each shield.
    pub damage: u32,
}

impl<'a> Pilot<'a> {
    /// `world` has a player.
    pub fn new(world: World, game: &'a Game) -> Self {
        Self { world, game, keys: Vec::new(), events: Vec::new(), damage: 0 }
    }

    pub fn player(&self) -> &Actor {
        &self.world.players()[0]
    }

    pub fn can_go_on(&self) -> bool {
        !self.world.is_over() && self.player().health > 0
    }

    /// Whether the last tick had a jump, a stomp or a spring.
    pub fn has_taken_off(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Jumped(..)))
    }

    /// What its ticks count towards a budget. Beginning them counts as `extra_ticks` more.
    pub fn work(&self, extra_ticks: usize) -> usize {
        (self.keys.len() + extra_ticks) * (TICK_WORK + self.world.mover_count())
    }

    /// Plays a tick, with only those of `keys` that the game has. Says whether the player can go on.
    pub fn step(&mut self, keys: Controls, attack: Attack) -> bool {
        if !self.can_go_on() {
            return false;
        }
        let mut pressed = Controls::default();
        for action in keys.held().iter().filter(|&action| self.game.has_key_for(action)) {
            pressed = if keys.pressed().contains(action) { pressed.pressing(action) } else { pressed.holding(action) };
        }
        if self.wants_to_attack(attack) {
            pressed = pressed.pressing(Action::Attack);
        }
        self.press(pressed);
        self.can_go_on()
    }

    /// Plays a tick with just these keys.
    pub fn press(&mut self, keys: Controls) {
        let health = self.player().health;
        self.events.clear();
        step(&mut self.world, self.game, &Input::of(keys), &mut self.events);
        self.keys.push(keys);
        self.damage += u32::from(health.saturating_sub(self.player().health));
        // A way that needs a shield is no clear way.
        self.damage += u32::from(self.events.iter().any(|event| matches!(event, Event::Shielded(_))));
    }

    pub fn wait(&mut self, most_ticks: u32, attack: Attack, mut is_enough: impl FnMut(&Self) -> bool) {
        for _ in 0..most_ticks {
            if is_enough(self) || !self.step(Controls::default(), attack) {
                return;
            }
        }
    }

    /// After a death, until the next life has begun or the level is lost.
    pub fn wait_for_next_life(&mut self) {
        const LONGEST: usize = 100_000;
        let last = self.keys.len() + LONGEST;
        while !self.world.is_over() && self.player().health == 0 && self.keys.len() < last {
            self.press(Controls::default());
        }
    }

    fn wants_to_attack(&self, attack: Attack) -> bool {
        let Some(range) = self.range_of_attack() else { return false };
        let next = self.world.tick().next();
        if attack == Attack::Never
            || self.player().stance(next) != Stance::Idle
            || !self.game.has_key_for(Action::Attack)
        {
            return false;
        }
        let is_open =
            |enemy: &Actor| !enemy.is_invincible(next + LONGEST_SAFE) && enemy.body(self.game).overlaps(range);
        let mut is_in_line = attack == Attack::Always || self.world.enemies().iter().any(is_open);
        // Looking for what burns costs more than the tick, so it is done on every fourth.
        if next.0.is_multiple_of(4) && self.world.kinds().iter().any(|&kind| self.game[kind].burns) {
            self.world.for_obstacles_in(range, |obstacle, _| is_in_line |= self.game[obstacle.kind].burns);
        }
        is_in_line
    }

    /// The ground that a throw or a strike would cover. `None` for a player who has neither.
    fn range_of_attack(&self) -> Option<Rect> {
        let player = self.player();
        let kind = &self.game[player.kind];
        if let Some(throw) = &kind.throw
            && self.world.state().carried.allows(throw, self.game)
        {
            let thrown = &self.game[self.game.kind_named(&throw.shot)?];
            let shot = thrown.shot.as_ref()?;
            let from = Rect::new(Point::default(), thrown.size);
            let from = from.moved(player.body(self.game).centre() - from.centre());
            let flight = shot.speed.length() * i64::from(shot.ticks.0) * 2 / 3;
            return Some(from.union(from.moved(player.facing.offset(flight))));
        }
        let mut striking = *player;
        striking.attacking_until = self.world.tick() + kind.attack.as_ref()?.ticks + Ticks(1);
        Some(striking.present_box(self.world.tick(), self.game).expanded(player.speed.step(Factor::ONE)))
    }

    /// The position to make for.
    fn aim_of(&self, steering: Steering) -> Option<Point> {
        match steering {
            Steering::Onto(area) => Some(area.centre()),
            Steering::After(id) => {
                let other = self.world.actor(id)?;
                let own = self.player().body(self.game);
                Some(other.body(self.game).centre() + other.motion.velocity - (own.centre() - own.min))
            }
            Steering::Arrows(_) | Steering::Guided => None,
        }
    }

    pub fn arrow_from_the_side(&self, steering: Steering) -> Controls {
        if let Steering::Arrows(arrows) = steering {
            return arrows;
        }
        let player = self.player();
        let (Some(aim), Some(run)) = (self.aim_of(steering), &self.game[player.kind].run) else {
            return Controls::default();
        };
        let near_enough = match steering {
            Steering::Onto(area) => area.width() / 4,
            Steering::After(id) => self.world.actor(id).map_or(Length::ZERO, |other| other.body(self.game).width() / 4),
            _ => Length::ZERO,
        };
        let speed = player.motion.velocity.x;
        let grip = if player.motion.is_in_the_air() { run.air_acceleration } else { run.braking };
        let slide = speed * (speed.abs().0 / grip.length().0) / 2;
        let short_by = aim.x - (player.at.x + slide);
        let way = Direction::sideways_of(short_by);
        // An arrow that is down stays down all the way there, or it would be tapped on every other tick.
        let is_down = way.zip(self.keys.last()).is_some_and(|(way, keys)| keys.held().contains(way.into()));
        if is_down || short_by.abs() > near_enough { Controls::walking(way) } else { Controls::default() }
    }

    pub fn arrows_from_above(&self, steering: Steering, chart: Option<&Chart>) -> Controls {
        let aim = self.aim_of(steering);
        let distance = |at: Point| match (aim, chart) {
            (Some(aim), _) => Some((aim - at).length()),
            (None, Some(chart)) => chart.distance(at),
            (None, None) => None,
        };
        if let Steering::Arrows(arrows) = steering {
            return arrows;
        }
        let at = self.player().at;
        let stride = self.player().speed.step(Factor::ONE);
        let last = self.keys.last().map(|keys| keys.held() - Action::Attack);
        let Some(here) = distance(at) else { return Controls::default() };
        let mut best = (Length(i64::MIN), Controls::default());
        for (arrows, way) in ways_from_above(self.game) {
            let Some(there) = distance(at + way.scaled_to(stride)) else { continue };
            // Going on the same way is worth a little, which keeps the walk from shivering.
            let gain = here - there + if last == Some(arrows.held()) { stride / 3 } else { Length::ZERO };
            if gain > best.0 {
                best = (gain, arrows);
            }
        }
        best.1
    }
}

/// The arrows that a game lets a player walk with, each with where it leads.
pub fn ways_from_above(game: &Game) -> impl Iterator<Item = (Controls, Point)> {
    use Direction::{Down, Left, Right, Up};
    const PAIRS: [[Direction; 2]; 8] =
        [[Right, Right], [Left, Left], [Down, Down], [Up, Up], [Right, Down], [Right, Up], [Left, Down], [Left, Up]];
    let pairs = PAIRS.into_iter().take(if game.walks_diagonally() { 8 } else { 4 });
    pairs.filter(|pair| pair.iter().all(|&way| game.has_key_for(way.into()))).map(|[one, other]| {
        let unit = Length::pixels(1);
        (Controls::walking(Some(one)).holding(other.into()), one.offset(unit) + other.offset(unit))
    })
}
