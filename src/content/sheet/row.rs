//! What one line of a level file means.

use std::ops::Range;

use super::cells::Cell;
use super::dialect::{Dialect, is_comment};
use super::thousands;
use crate::content::flaw::{Flaw, Flaws};
use crate::content::{Game, KindId, Marker, Pin, PinKey, PinKeys, Pins, Problem, quoted};
use crate::geom::{Direction, Pixel};

/// What the first column names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    pub fn is_tile(self, game: &Game) -> bool {
        matches!(self, Self::Kind(kind) if game[kind].is_tile())
    }

    pub fn pin_keys(self, game: &Game) -> PinKeys {
        if let Self::Kind(kind) = self { game[kind].pin_keys() } else { PinKeys::new() }
    }

    /// The ways that its `faces=` cell can name.
    pub fn facings(self, game: &Game) -> &'static [Direction] {
        let walks = matches!(self, Self::Kind(kind) if game[kind].walk.is_some());
        if game.has_four_facings() || (walks && !game.is_seen_from_the_side()) {
            &Direction::ALL
        } else {
            &Direction::SIDEWAYS
        }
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

/// A line can be megabytes of cells, and nobody is helped by a message for each.
const MOST_WORDED: usize = 16;

pub(super) fn read(line: &str, dialect: Dialect, game: &Game) -> (Meaning, Flaws) {
    match read_bare(line, dialect, game) {
        Some(entry) => (Meaning::Entry(entry), Flaws::default()),
        None => read_by_cells(line, dialect, game),
    }
}

/// Nearly every row of a large level is like `Wall,120,300`, and needs none of the reader's care.
fn read_bare(line: &str, dialect: Dialect, game: &Game) -> Option<Entry> {
    if dialect != Dialect::PLAIN {
        return None;
    }
    let (name, place) = split_at_comma(line)?;
    let (x, y) = split_at_comma(place)?;
    let at = Pixel::new(x.parse().ok()?, y.parse().ok()?);
    let what = Type::named(name, game)?;
    (at == at.within_limit()).then(|| Entry::new(what, at))
}

/// For a cell of a few bytes, `split_once` spends longer in setting out than in searching.
fn split_at_comma(text: &str) -> Option<(&str, &str)> {
    let comma = text.bytes().position(|byte| byte == b',')?;
    Some((&text[..comma], &text[comma + 1..]))
}

pub(super) fn read_by_cells(line: &str, dialect: Dialect, game: &Game) -> (Meaning, Flaws) {
    let mut reader = Reader { line, dialect, game, flaws: Flaws::default(), worded: None };
    (reader.read(), reader.flaws)
}

/// The flaws that [`read`] finds, in words.
pub(super) fn problems(line: &str, dialect: Dialect, game: &Game) -> Vec<(Flaw, Problem)> {
    let mut reader = Reader { line, dialect, game, flaws: Flaws::default(), worded: Some(Vec::new()) };
    reader.read();
    reader.worded.unwrap_or_default()
}

struct Reader<'a> {
    line: &'a str,
    dialect: Dialect,
    game: &'a Game,
    flaws: Flaws,
    /// `None` if only the flaws are wanted.
    worded: Option<Vec<(Flaw, Problem)>>,
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Meaning {
        let line = self.line;
        let dialect = self.dialect;
        let game = self.game;
        if is_comment(line) {
            return Meaning::Nothing;
        }
        let mut what = None;
        let mut x = None;
        let mut y = None;
        let mut filled = 0;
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
            return Meaning::Nothing;
        }
        if filled == 1 && self.other_separator_fits() {
            self.report(Flaw::WrongSeparator, None, || {
                let remedy = format!("separate its cells as in {}", quoted(&dialect.example(game)));
                ("this row does not use the file's separator".into(), remedy)
            });
            return Meaning::Broken;
        }
        let what = self.read_type(what);
        if what.is_none() && dialect.is_prose(line, game) {
            return Meaning::Prose;
        }
        let x = self.read_coordinate("x", x);
        let y = self.read_coordinate("y", y);
        let (Some(what), Some(x), Some(y)) = (what, x, y) else {
            if let Some(what) = what.filter(|what| what.takes_pins(game)) {
                self.read_further_cells(what);
            }
            return Meaning::Broken;
        };
        let pins = if filled > 3 { self.read_further_cells(what) } else { Pins::default() };
        Meaning::Entry(Entry { what, at: Pixel::new(x, y), pins })
    }

    /// `word` gives the cause and the remedy.
    fn report(&mut self, flaw: Flaw, span: Option<Range<usize>>, word: impl FnOnce() -> (String, String)) {
        let is_first = !self.flaws.contains(flaw);
        self.flaws.insert(flaw);
        if let Some(worded) = &mut self.worded
            && (worded.len() < MOST_WORDED || is_first)
        {
            let (cause, remedy) = word();
            worded.push((flaw, Problem { span, ..flaw.problem(cause, remedy) }));
        }
    }

    fn read_type(&mut self, cell: Option<Cell<'a>>) -> Option<Type> {
        let Cell { text, span, .. } = self.require("the type", cell)?;
        let dialect = self.dialect;
        let game = self.game;
        let what = Type::named(&text, game);
        if what.is_none() {
            self.report(Flaw::UnknownType, Some(span), || {
                (format!("unknown type {}", quoted(&text)), remedy_for_type(&text, dialect, game))
            });
        }
        what
    }

    fn read_coordinate(&mut self, axis: &str, cell: Option<Cell<'a>>) -> Option<i32> {
        let Cell { text, span, .. } = self.require(axis, cell)?;
        let Some(number) = self.dialect.number(&text) else {
            self.report(Flaw::NotANumber, Some(span), || {
                let remedy = thousands::remedy(&text).unwrap_or("write whole pixels, such as 120".into());
                (format!("{axis} is {}, which is not a number", quoted(&text)), remedy)
            });
            return None;
        };
        let whole = number.round();
        if whole.abs() > Pixel::LIMIT.into() {
            self.report(Flaw::PastLimit, Some(span), || {
                (format!("{axis} is {}, past the limit of ±10,000,000", quoted(&text)), "move it nearer to 0".into())
            });
            return None;
        }
        let whole = whole as i32;
        if !self.doubt_thousands(axis, &text, whole, &span) && f64::from(whole) != number {
            self.report(Flaw::Rounded, Some(span), || {
                (format!("{axis} is {}, which is rounded to {whole}", quoted(&text)), "write whole pixels".into())
            });
        }
        Some(whole)
    }

    /// Warns of a number that has been read as a decimal, and may be a thousand times that. Says whether it did.
    fn doubt_thousands(&mut self, name: &str, text: &str, read_as: i32, span: &Range<usize>) -> bool {
        let is_in_doubt = thousands::without_separator(text).is_some();
        if is_in_doubt {
            self.report(Flaw::MaybeThousands, Some(span.clone()), || {
                let cause = format!("{name} is {}, which is read as {read_as}", quoted(text));
                (cause, thousands::remedy(text).unwrap_or_default())
            });
        }
        is_in_doubt
    }

    fn require(&mut self, name: &str, cell: Option<Cell<'a>>) -> Option<Cell<'a>> {
        let span = match cell {
            Some(cell) if !cell.text.is_empty() => return Some(cell),
            Some(cell) => cell.span,
            None => self.line.len()..self.line.len(),
        };
        let dialect = self.dialect;
        let game = self.game;
        self.report(Flaw::MissingCell, Some(span), || {
            (format!("{name} is missing"), format!("a row is like `{}`", dialect.example(game)))
        });
        None
    }

    fn read_further_cells(&mut self, what: Type) -> Pins {
        let dialect = self.dialect;
        let game = self.game;
        let mut pins = Pins::default();
        for Cell { text, span, .. } in dialect.further_cells(self.line) {
            match PinKey::of_cell(&text) {
                Some((key, value)) if what.pin_keys(game).contains(key) => {
                    self.read_pin(what, key, value, span, &mut pins)
                }
                _ => self.report(Flaw::ExtraCell, Some(span), || word_extra_cell(&text, what, dialect, game)),
            }
        }
        pins
    }

    fn read_pin(&mut self, what: Type, key: PinKey, value: &str, span: Range<usize>, pins: &mut Pins) {
        let name = key.name();
        let facings = what.facings(self.game);
        let Some(pin) = key.with_value(value, self.dialect.number(value), facings) else {
            return self.report(Flaw::BadPin, Some(span), || {
                let reaches_thousands = matches!(key, PinKey::Dx | PinKey::Dy | PinKey::Pause | PinKey::Range);
                let of_thousands = if reaches_thousands { thousands::remedy(value) } else { None };
                let remedy = of_thousands.unwrap_or_else(|| format!("write {}", key.allowed_values(facings)));
                (format!("`{name}` cannot be {}", quoted(value)), remedy)
            });
        };
        if pins.get(key).is_some_and(|earlier| earlier != pin) {
            return self.report(Flaw::BadPin, Some(span), || {
                (format!("`{name}` is pinned to two values"), "delete one of them".into())
            });
        }
        if let Pin::Dx(pixels) | Pin::Dy(pixels) = pin {
            self.doubt_thousands(&format!("`{name}`"), value, pixels.into(), &span);
        }
        pins.set(pin);
    }

    fn other_separator_fits(&self) -> bool {
        [',', ';', '\t', '|', ' '].into_iter().any(|separator| {
            let other = Dialect { separator, ..self.dialect };
            let mut cells = other.cells(self.line).filter(|cell| !cell.text.is_empty());
            cells.next().is_some_and(|cell| Type::named(&cell.text, self.game).is_some())
                && cells.take(2).filter(|cell| other.number(&cell.text).is_some()).count() == 2
        })
    }
}

fn remedy_for_type(text: &str, dialect: Dialect, game: &Game) -> String {
    if dialect.number(text).is_some() {
        return "put the type first, or name the columns in a header such as `x,y,Type`".into();
    }
    let (nearest, is_near) = nearest_name(text, game);
    if is_near {
        return format!("did you mean `{nearest}`?");
    }
    let kinds: Vec<_> = game.kinds().map(|(_, kind)| kind.name.as_str()).collect();
    let kinds = kinds.join(", ");
    format!("the nearest name is `{nearest}`; the kinds are {kinds}, and if this is a note, start it with `#`")
}

fn word_extra_cell(text: &str, what: Type, dialect: Dialect, game: &Game) -> (String, String) {
    let cause = if PinKey::of_cell(text).is_some() && !what.takes_pins(game) {
        format!("a {} has nothing to pin, so {} does nothing", what.name(game), quoted(text))
    } else {
        format!("the extra cell {} does nothing", quoted(text))
    };
    // `Slab,1,056,672` is four cells.
    let remedy = if dialect.separator == ',' && text.bytes().all(|byte| byte.is_ascii_digit()) {
        "it is kept on saving; a comma parts cells, so write a fraction with a point, and no thousands separator".into()
    } else if what.pin_keys(game).contains(PinKey::Say) {
        format!("it is kept on saving; a `say=` cell that holds `{}` needs double quotes round it", dialect.separator)
    } else if what.takes_pins(game) {
        let keys: Vec<_> = what.pin_keys(game).iter().map(|key| format!("`{}=`", key.name())).collect();
        format!("it is kept on saving; the pins are {}", keys.join(", "))
    } else {
        "it is kept on saving; delete it if it is a mistake".into()
    };
    (cause, remedy)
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
