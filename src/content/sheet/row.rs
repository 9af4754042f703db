//! What one line of a level file means.

use super::cells::Cell;
use super::dialect::{Dialect, is_comment};
use crate::content::{Game, KindId, Marker, PinKey, Pins, Problem, quoted};
use crate::geom::Pixel;

/// What the first column names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Kind(KindId),
    Marker(Marker),
}

impl Type {
    pub fn named(name: &str, game: &Game) -> Option<Self> {
        let marker = || Marker::ALL.into_iter().find(|marker| marker.name().eq_ignore_ascii_case(name));
        game.kind_named(name).map(Self::Kind).or_else(|| marker().map(Self::Marker))
    }

    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Kind(kind) => &game[kind].name,
            Self::Marker(marker) => marker.name(),
        }
    }

    pub fn takes_pins(self, game: &Game) -> bool {
        !self.pin_keys(game).is_empty()
    }

    pub fn pin_keys(self, game: &Game) -> &'static [PinKey] {
        if let Self::Kind(kind) = self { game[kind].pin_keys() } else { &[] }
    }

    /// Whether the seed decides anything about it.
    pub fn is_rolled(self, game: &Game) -> bool {
        matches!(self, Self::Kind(kind) if game[kind].patrol.is_some())
    }

    pub fn is_player(self, game: &Game) -> bool {
        matches!(self, Self::Kind(kind) if game[kind].is_player())
    }

    pub fn is_corner(self) -> bool {
        matches!(self, Self::Marker(Marker::TopLeft | Marker::BottomRight))
    }
}

/// A row that places something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub what: Type,
    pub at: Pixel,
    pub pins: Pins,
}

impl Entry {
    pub fn new(what: Type, at: Pixel) -> Self {
        Self { what, at, pins: Pins::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Empty, or a comment.
    Nothing,
    /// A title or header above the first entity, and an error below it.
    Prose,
    Entry(Entry),
    /// Meant as an entry, but its type or place cannot be read.
    Broken,
}

pub(super) fn read(line: &str, dialect: Dialect, game: &Game) -> (Meaning, Vec<Problem>) {
    if is_comment(line) {
        return (Meaning::Nothing, Vec::new());
    }
    let mut reader = Reader { line, dialect, game, problems: Vec::new() };
    let (mut what, mut x, mut y, mut filled) = (None, None, None, 0);
    for (column, cell) in dialect.cells(line).enumerate() {
        filled += usize::from(!cell.text.is_empty());
        match column {
            _ if column == dialect.type_column => what = Some(cell),
            _ if column == dialect.x_column => x = Some(cell),
            _ if column == dialect.y_column => y = Some(cell),
            _ => {}
        }
    }
    if filled == 0 {
        return (Meaning::Nothing, Vec::new());
    }
    let what = reader.read_type(what);
    if what.is_none() && filled == 1 && reader.other_separator_fits() {
        return (Meaning::Broken, vec![reader.wrong_separator()]);
    }
    if what.is_none() && dialect.is_prose(line, game) {
        return (Meaning::Prose, reader.problems);
    }
    let (x, y) = (reader.read_coordinate("x", x), reader.read_coordinate("y", y));
    let (Some(what), Some(x), Some(y)) = (what, x, y) else {
        if let Some(what) = what.filter(|what| what.takes_pins(game)) {
            reader.read_further_cells(what);
        }
        return (Meaning::Broken, reader.problems);
    };
    let pins = if filled > 3 { reader.read_further_cells(what) } else { Pins::default() };
    (Meaning::Entry(Entry { what, at: Pixel::new(x, y), pins }), reader.problems)
}

struct Reader<'a> {
    line: &'a str,
    dialect: Dialect,
    game: &'a Game,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn read_type(&mut self, cell: Option<Cell<'a>>) -> Option<Type> {
        let cell = self.require("the type", cell)?;
        let what = Type::named(&cell.text, self.game);
        if what.is_none() {
            let cause = format!("unknown type {}", quoted(&cell.text));
            let remedy = match nearest_name(&cell.text, self.game) {
                _ if self.dialect.number(&cell.text).is_some() => {
                    "put the type first, or name the columns in a header such as `x,y,Type`".into()
                }
                (nearest, true) => format!("did you mean `{nearest}`?"),
                (nearest, false) => {
                    let kinds: Vec<_> = self.game.kinds().map(|(_, kind)| kind.name.as_str()).collect();
                    format!(
                        "the nearest name is `{nearest}`; the kinds are {}, and if this is a note, start it with `#`",
                        kinds.join(", ")
                    )
                }
            };
            self.problems.push(Problem::error(cause, remedy).at(cell.span));
        }
        what
    }

    fn read_coordinate(&mut self, axis: &str, cell: Option<Cell<'a>>) -> Option<i32> {
        let Cell { text, span, .. } = self.require(axis, cell)?;
        let Some(number) = self.dialect.number(&text) else {
            let cause = format!("{axis} is {}, which is not a number", quoted(&text));
            self.problems.push(Problem::error(cause, "write whole pixels, such as 120").at(span));
            return None;
        };
        let whole = number.round();
        if whole.abs() > Pixel::LIMIT.into() {
            let cause = format!("{axis} is {}, past the limit of ±10,000,000", quoted(&text));
            self.problems.push(Problem::error(cause, "move it nearer to 0").at(span));
            return None;
        }
        let whole = whole as i32;
        if f64::from(whole) != number {
            let cause = format!("{axis} is {}, which is rounded to {whole}", quoted(&text));
            self.problems.push(Problem::warning(cause, "write whole pixels").at(span));
        }
        Some(whole)
    }

    fn require(&mut self, name: &str, cell: Option<Cell<'a>>) -> Option<Cell<'a>> {
        let span = match cell {
            Some(cell) if !cell.text.is_empty() => return Some(cell),
            Some(cell) => cell.span,
            None => self.line.len()..self.line.len(),
        };
        let example = self.dialect.example(self.game);
        self.problems.push(Problem::error(format!("{name} is missing"), format!("a row is like `{example}`")).at(span));
        None
    }

    fn read_further_cells(&mut self, what: Type) -> Pins {
        // A line can be megabytes of cells, and nobody is helped by a message for each.
        const MOST_PROBLEMS: usize = 16;
        let mut pins = Pins::default();
        for Cell { text, span, .. } in self.dialect.further_cells(self.line) {
            let problem = match PinKey::of_cell(&text) {
                Some((key, value)) if what.pin_keys(self.game).contains(&key) => {
                    self.read_pin(key, value, &mut pins).err()
                }
                Some(_) if !what.takes_pins(self.game) => Some(Problem::warning(
                    format!("a {} has nothing to pin, so {} does nothing", what.name(self.game), quoted(&text)),
                    "it is kept on saving; delete it if it is a mistake",
                )),
                _ => Some(Problem::warning(
                    format!("the extra cell {} does nothing", quoted(&text)),
                    if what.takes_pins(self.game) {
                        let keys: Vec<_> =
                            what.pin_keys(self.game).iter().map(|key| format!("`{}=`", key.name())).collect();
                        format!("it is kept on saving; the pins are {}", keys.join(", "))
                    } else {
                        "it is kept on saving; delete it if it is a mistake".into()
                    },
                )),
            };
            let Some(problem) = problem else { continue };
            let is_first_error = problem.is_error() && !self.problems.iter().any(Problem::is_error);
            if self.problems.len() < MOST_PROBLEMS || is_first_error {
                self.problems.push(problem.at(span));
            }
        }
        pins
    }

    fn read_pin(&self, key: PinKey, value: &str, pins: &mut Pins) -> Result<(), Problem> {
        let name = key.name();
        let pin = key.with_value(value, self.dialect.number(value)).ok_or_else(|| {
            Problem::error(format!("`{name}` cannot be {}", quoted(value)), format!("write {}", key.allowed_values()))
        })?;
        if pins.get(key).is_some_and(|earlier| earlier != pin) {
            return Err(Problem::error(format!("`{name}` is pinned to two values"), "delete one of them"));
        }
        pins.set(pin);
        Ok(())
    }

    fn other_separator_fits(&self) -> bool {
        [',', ';', '\t', '|', ' '].into_iter().any(|separator| {
            let other = Dialect { separator, ..self.dialect };
            let mut cells = other.cells(self.line).filter(|cell| !cell.text.is_empty());
            cells.next().is_some_and(|cell| Type::named(&cell.text, self.game).is_some())
                && cells.take(2).filter(|cell| other.number(&cell.text).is_some()).count() == 2
        })
    }

    fn wrong_separator(&self) -> Problem {
        let remedy = format!("separate its cells as in {}", quoted(&self.dialect.example(self.game)));
        Problem::error("this row does not use the file's separator", remedy)
    }
}

/// A name inside the text, as in `Enemies.Demon` or `Tree2`, beats one that is merely spelt alike.
/// Also says whether it is near enough to be what was meant.
fn nearest_name<'a>(text: &str, game: &'a Game) -> (&'a str, bool) {
    let text: String = text.chars().take(64).flat_map(char::to_lowercase).collect();
    let kinds = game.kinds().flat_map(|(_, kind)| kind.aliases.iter().chain([&kind.name]).map(String::as_str));
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        f64::from(u8::from(text.contains(&name))) + strsim::normalized_damerau_levenshtein(&text, &name)
    };
    let names = kinds.chain(Marker::ALL.map(|marker| -> &'a str { marker.name() }));
    names
        .map(|name| (likeness(name), name))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(("", false), |(likeness, name)| (name, likeness >= 0.5))
}
