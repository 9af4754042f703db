//! Shows the kinds that have an `order`. Like the layers of a map, these mix decoration and obstacles freely.

use super::look::Choice;
use super::props::PlacedProp;
use super::sink::{Sink, Walk};
use crate::content::Kind;
use crate::geom::Rect;
use crate::sim::Obstacle;

enum Row<'a> {
    Prop(&'a PlacedProp),
    Obstacle(Obstacle, Rect, Choice),
}

impl<S: Sink> Walk<'_, S> {
    pub(super) fn add_ordered(&mut self, props: &[PlacedProp]) {
        let moment = self.moment;
        let game = moment.game;
        let order_of = |kind: &Kind| if kind.is_among_the_ordered() && moment.draws(kind) { kind.order } else { None };
        let orders: Vec<Option<u16>> = game.kinds().map(|(_, kind)| order_of(kind)).collect();
        if orders.iter().all(Option::is_none) {
            return;
        }

        let mut rows = Vec::new();
        for prop in props {
            if let Some(order) = orders[prop.kind.index()] {
                rows.push((order, prop.line, Row::Prop(prop)));
            }
        }
        let near = self.view.expanded(game.overhang());
        moment.world.for_stacked_obstacles(moment.source_of(near), game, |obstacle, rect| {
            if let Some(order) = orders[obstacle.kind.index()]
                && let Some(row) = moment.level.entities.get(obstacle.id.0 as usize)
            {
                rows.push((order, row.line, Row::Obstacle(*obstacle, rect, Choice::of(&row.pins))));
            }
        });
        rows.sort_by_key(|&(order, line, _)| (order, line));

        for (_, _, row) in rows {
            match row {
                Row::Prop(prop) => self.add_prop(prop, near),
                Row::Obstacle(obstacle, rect, choice) => {
                    if let Some((figure, look)) = self.add_obstacle(&obstacle, rect, choice) {
                        self.add_figure(&figure, look);
                    }
                }
            }
        }
    }
}
