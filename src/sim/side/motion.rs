//! Moving boxes so that they land flush, and never pass through anything however fast they go.

use crate::content::{Blocks, Game, SideView};
use crate::geom::{Direction, Factor, LazyGrid, Length, Point, Rect};
use crate::sim::{Actor, World};

/// The things that block, where they are now. It is made anew once any of them has moved or gone.
pub(in crate::sim) struct Platforms {
    boxes: LazyGrid,
    blocks: Vec<Blocks>,
}

impl Platforms {
    pub fn of(world: &World, game: &Game) -> Self {
        let blocking = world.things.iter().filter_map(|thing| Some((game[thing.kind].blocks?, thing.body(game))));
        let (blocks, boxes) = blocking.unzip();
        Self { boxes: LazyGrid::new(boxes), blocks }
    }
}

/// How far `from` can go, up to `distance`. The whole way is looked at, not only where it ends.
fn clear_way(
    world: &World,
    platforms: &Platforms,
    from: Rect,
    direction: Direction,
    distance: Length,
    game: &Game,
) -> Length {
    let swept = from.union(from.moved(direction.offset(distance)));
    let mut way = distance;
    let mut meet = |blocks: Option<Blocks>, rect: Rect| {
        let stops =
            blocks == Some(Blocks::Everyone) || (blocks == Some(Blocks::FromAbove) && direction == Direction::Down);
        if stops && !rect.overlaps(from) {
            way = way.min(from.gap_to(rect, direction));
        }
    };
    world.for_obstacles_in(swept, |obstacle, rect| meet(game[obstacle.kind].blocks, rect));
    platforms.boxes.for_each(swept, |index, rect| meet(Some(platforms.blocks[index]), rect));
    way
}

pub(in crate::sim) fn has_floor(world: &World, platforms: &Platforms, body: Rect, game: &Game) -> bool {
    clear_way(world, platforms, body, Direction::Down, Length(1), game) == Length::ZERO
}

/// Moves across and then up or down, and says on which of the two it was stopped. The bounds, and the
/// edge of the view that two players share, are walls at the sides, and open above and below.
pub(super) fn slide(world: &World, platforms: &Platforms, actor: &mut Actor, by: Point, game: &Game) -> [bool; 2] {
    let axes = [(by.x, Direction::Left, Direction::Right), (by.y, Direction::Up, Direction::Down)];
    axes.map(|(distance, back, on)| {
        let direction = if distance < Length::ZERO { back } else { on };
        let room = world.bounds().room_for(actor.at, direction).max(Length::ZERO);
        let leash = game[actor.kind].is_player().then(|| world.leash(actor, game)).flatten();
        let room = leash.map_or(room, |leash| leash.room_for(actor.at, direction).clamp(Length::ZERO, room));
        let allowed = if direction.facing().is_some() && game.endless().is_none() {
            distance.abs().min(room)
        } else {
            distance.abs()
        };
        let way = clear_way(world, platforms, actor.body(game), direction, allowed, game);
        actor.at = actor.at + direction.offset(way);
        way < distance.abs()
    })
}

/// One tick of an actor's velocity and of gravity. Says whether it ran into a wall, and whether it stands.
pub(super) fn fall(world: &World, platforms: &Platforms, actor: &mut Actor, game: &Game, view: &SideView) -> [bool; 2] {
    let Point { x, y } = actor.motion.velocity;
    let y = (y + view.gravity.length()).min(view.fall_speed.length());
    let [at_wall, at_floor_or_roof] = slide(world, platforms, actor, Point::new(x, y), game);
    let unless = |stopped: bool, speed| if stopped { Length::ZERO } else { speed };
    actor.motion.velocity = Point::new(unless(at_wall, x), unless(at_floor_or_roof, y));
    [at_wall, at_floor_or_roof && y > Length::ZERO]
}

impl Actor {
    /// The two ends of its path.
    pub fn path_ends(&self) -> [Point; 2] {
        let start = self.at - self.offset_on_path();
        [start, start + self.motion.path.point()]
    }

    fn path_length(&self) -> Length {
        self.motion.path.point().length()
    }

    fn offset_on_path(&self) -> Point {
        let (length, far) = (self.path_length(), self.motion.path.point());
        let out = length - (self.motion.travelled - length).abs();
        let part =
            |whole: Length| Length((i128::from(whole.0) * i128::from(out.0) / i128::from(length.0.max(1))) as i64);
        Point::new(part(far.x), part(far.y))
    }

    pub(super) fn follow_path(&mut self) {
        let before = self.offset_on_path();
        self.motion.travelled =
            Length((self.motion.travelled + self.speed.step(Factor::ONE)).0 % (self.path_length().0 * 2).max(1));
        self.motion.velocity = self.offset_on_path() - before;
        self.at = self.at + self.motion.velocity;
    }
}

/// A platform takes along a player who stands on it, or whose feet it rises through.
pub(super) fn move_platforms(world: &mut World, game: &Game) {
    let mut is_carried = [false; 2];
    for index in 0..world.things.len() {
        let platform = &mut world.things[index];
        if game[platform.kind].path.is_none() {
            continue;
        }
        let (before, carries) = (platform.body(game), game[platform.kind].blocks.is_some());
        platform.follow_path();
        let after = platform.body(game);
        for (rider, is_carried) in is_carried.iter_mut().enumerate().take(world.players.len()) {
            let mut player = world.players[rider];
            let body = player.body(game);
            let is_over = body.min.x < before.max.x && before.min.x < body.max.x;
            let is_on = (before.min.y.min(after.min.y)..=before.min.y).contains(&body.max.y);
            if carries && is_over && is_on && !std::mem::replace(is_carried, true) {
                let carried_by = Point::new(after.min.x - before.min.x, after.min.y - body.max.y);
                slide(world, &Platforms::of(world, game), &mut player, carried_by, game);
                world.players[rider] = player;
            }
        }
    }
}
