//! Buttons on the glass, for a player with no keys. They come once the screen has been touched.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Align2, Color32, Event, FontId, Pos2, Rect, Shape, Stroke, TouchId, TouchPhase, Ui, Vec2, vec2};

use crate::app::common::fonts;
use crate::app::common::keys::name_of_control;
use crate::app::common::paint::lay_out_to_fit;
use crate::content::{Action, Words};
use crate::profile::{Control, Keymap, Seat};

/// A thumb this far from a button's middle, in its radii, still presses it.
const REACH: f32 = 1.35;

#[derive(Clone, Debug, PartialEq)]
enum Face {
    Arrow(Vec2),
    Bars,
    Word(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TouchButton {
    control: Control,
    pub centre: Pos2,
    radius: f32,
    face: Face,
}

/// Those for the keys that the game has. On a message screen, those `of_the_screen` take the place of those that play.
pub fn lay_out(room: Rect, keymap: &Keymap, seat: Seat, of_the_screen: &[Control], words: &Words) -> Vec<TouchButton> {
    let radius = (room.size().min_elem() * 0.1).clamp(26.0, 46.0);
    let room = room.shrink(radius * 0.4);
    let button = |control, centre, face| TouchButton { control, centre, radius, face };
    let menu = button(Control::Menu, room.right_top() + vec2(-0.6, 0.6) * radius, Face::Bars);
    let mut buttons = vec![TouchButton { radius: radius * 0.6, ..menu }];
    let right_thumb = room.right_bottom() + vec2(-1.1, -1.1) * radius;
    let places = [vec2(0.0, 0.0), vec2(-2.25, 0.0), vec2(0.0, -2.25)].map(|place| right_thumb + place * radius);
    if !of_the_screen.is_empty() {
        // They are named as the screen names them.
        for (&control, place) in of_the_screen.iter().zip(places) {
            buttons.push(button(control, place, Face::Word(words.key(keymap.key(control).unwrap_or_default()))));
        }
        return buttons;
    }

    let has = |action| keymap.key(Control::Act(seat, action)).is_some();
    let is_a_cross = has(Action::Down);
    let pad = room.left_bottom() + if is_a_cross { vec2(2.5, -2.5) } else { vec2(2.2, -1.1) } * radius;
    let spread = radius * if is_a_cross { 1.5 } else { 1.15 };
    for (action, way) in
        [(Action::Left, -Vec2::X), (Action::Right, Vec2::X), (Action::Up, -Vec2::Y), (Action::Down, Vec2::Y)]
    {
        let reach = if way.y == 0.0 || is_a_cross { spread } else { 1.8 * radius };
        if has(action) {
            buttons.push(button(Control::Act(seat, action), pad + way * reach, Face::Arrow(way)));
        }
    }
    for (action, place) in [Action::Jump, Action::Attack, Action::Talk].into_iter().filter(|&own| has(own)).zip(places)
    {
        let control = Control::Act(seat, action);
        let word = name_of_control(control, words).to_uppercase();
        buttons.push(button(control, place, Face::Word(word)));
    }
    buttons
}

#[derive(Default)]
pub struct Touches {
    /// Whether the buttons are shown.
    pub is_in_use: bool,
    fingers: BTreeMap<TouchId, Pos2>,
    held: BTreeSet<Control>,
    /// The buttons that the fingers came down among.
    known: Vec<Control>,
}

impl Touches {
    /// Gives each control that goes down or comes up, in order. A thumb may slide from one button to the next.
    pub fn follow(&mut self, events: &[Event], buttons: &[TouchButton]) -> Vec<(Control, bool)> {
        let mut changes = Vec::new();
        // A thumb that was jumping must not start the next try, when that button takes the place of the other.
        let controls: Vec<Control> = buttons.iter().map(|button| button.control).collect();
        if controls != self.known {
            self.known = controls;
            self.fingers.clear();
            self.look_again(buttons, &mut changes);
        }
        for event in events {
            match *event {
                Event::Touch { id, phase, pos, .. } => {
                    self.is_in_use = true;
                    match phase {
                        TouchPhase::Start => _ = self.fingers.insert(id, pos),
                        TouchPhase::Move => _ = self.fingers.entry(id).and_modify(|place| *place = pos),
                        TouchPhase::End | TouchPhase::Cancel => _ = self.fingers.remove(&id),
                    }
                    self.look_again(buttons, &mut changes);
                }
                Event::Key { pressed: true, .. } => self.is_in_use = false,
                _ => {}
            }
        }
        changes
    }

    fn look_again(&mut self, buttons: &[TouchButton], changes: &mut Vec<(Control, bool)>) {
        let mut held = BTreeSet::new();
        for finger in self.fingers.values() {
            let gap = |button: &&TouchButton| button.centre.distance(*finger) / button.radius;
            let nearest = buttons.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            held.extend(nearest.filter(|button| gap(button) <= REACH).map(|button| button.control));
        }
        changes.extend(self.held.difference(&held).map(|&control| (control, false)));
        changes.extend(held.difference(&self.held).map(|&control| (control, true)));
        self.held = held;
    }

    pub fn paint(&self, ui: &Ui, buttons: &[TouchButton]) {
        let painter = ui.painter();
        let ink = Color32::from_white_alpha(200);
        for TouchButton { control, centre, radius, face } in buttons.iter().cloned() {
            let fill = if self.held.contains(&control) {
                Color32::from_white_alpha(70)
            } else {
                Color32::from_black_alpha(110)
            };
            painter.circle(centre, radius, fill, Stroke::new(1.5, Color32::from_white_alpha(90)));
            match face {
                Face::Arrow(way) => {
                    let corners = [way * 0.42, way.rot90() * 0.36 - way * 0.22, way.rot90() * -0.36 - way * 0.22];
                    painter.add(Shape::convex_polygon(
                        corners.map(|corner| centre + corner * radius).into(),
                        ink,
                        Stroke::NONE,
                    ));
                }
                Face::Bars => {
                    for height in [-0.32, 0.0, 0.32] {
                        let ends = [-0.42, 0.42].map(|side| centre + vec2(side, height) * radius);
                        painter.line_segment(ends, Stroke::new(2.0, ink));
                    }
                }
                Face::Word(word) => {
                    let font = FontId::new(radius * 0.5, fonts::display_family());
                    let galley = lay_out_to_fit(painter, &word, font, radius * 1.6);
                    painter.galley(Align2::CENTER_CENTER.anchor_size(centre, galley.size()).min, galley, ink);
                }
            }
        }
    }
}
