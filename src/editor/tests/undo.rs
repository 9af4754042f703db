//! Any edits, with any tool in any kind of game, undo to the bytes that were there.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::content::{Layers, Marker, Moves, Pin, PinKey, Property};
use crate::testing::{keep, seeded};

static GAMES: LazyLock<[Arc<Game>; 3]> = LazyLock::new(|| [GAME.clone(), escape(), keep().game]);

/// Level files as other programs write them.
/// Their rows are of three games, so in each game some are errors.
fn files() -> impl Strategy<Value = Vec<u8>> {
    let rows = [
        "Wall,100,100",
        "wall , 130.0 ,+110,,",
        "\"Tree\",\"200\",\"40\"",
        "Demon,60,200,moves=left,speed=0.5",
        "Navec,220,220,café",
        "Sinkhole,20.6,120",
        "Gate,150,20",
        "# a note, née",
        "",
        "Wal,1,2",
        "Demon,oops,4",
        "Slab,0,192",
        "Ground,96,96",
        "Lift,60,60,dx=120,via=40:80",
        "Hound,150,120",
        "Oak,20,0",
        "Block,96,96",
        "Lever,40,140,to=bars",
        "Bars,200,60",
        "Rug,48,48",
        "# level.name: Old",
    ];
    let heading = select(vec!["", "My level\n", "Type,x,y\n", "sep=,\n", "x,y,Type\n10,10,Wall\n"]);
    let style = (select(vec![",", ";", "\t"]), select(vec!["\n", "\r\n", "\r"]), any::<bool>(), 0..5);
    (heading, vec(select(rows.to_vec()), 0..14), style).prop_map(|(heading, rows, (separator, end, ends, encoding))| {
        let text = format!("{heading}Fae,30,30\n{}\nTopLeft,0,0\nBottomRight,250,250", rows.join("\n"));
        let text = (text + if ends { "\n" } else { "" }).replace(',', separator).replace('\n', end);
        let marked = format!("\u{FEFF}{text}");
        match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        }
    })
}

#[derive(Clone, Debug)]
enum Act {
    Select(Selection),
    Nudge(Pixel),
    Duplicate(Pixel),
    CopyAndPaste(Pixel),
    Delete,
    Arrange(Arrangement),
    SetKind(Index),
    SetProperty(Property, Option<&'static str>),
    ToggleLock(Index),
    SelectSameKind,
    /// Drags one of the selection's handles.
    Adjust(Index, Pointer),
    Pin(Option<Moves>),
    PinRolls,
    Retype(usize, &'static str),
    Reload(Vec<u8>),
    /// A gesture that the next act interrupts, unless it is let go.
    Gesture(Tool, Index, Vec<Pointer>, bool),
    Undo,
    Redo,
    Save,
}

fn acts() -> impl Strategy<Value = Act> {
    let offset = || (-40..40, -40..40).prop_map(|(x, y)| Pixel::new(x, y));
    let pointer = || {
        let snaps = select(vec![Snap::default(), GRID, GRID_AND_EDGES]);
        (0..300, 0..300, proptest::array::uniform4(proptest::bool::weighted(0.2)), snaps).prop_map(
            |(x, y, [extends, picks_beneath, is_free, erases], snap)| Pointer {
                extends,
                picks_beneath,
                is_free,
                erases,
                snap,
                ..at(x, y)
            },
        )
    };
    let tool = prop_oneof![1 => Just(Tool::Select), 4 => select(Tool::all().collect::<Vec<_>>())];
    let gesture = (tool, any::<Index>(), vec(pointer(), 1..4), proptest::bool::weighted(0.7));
    let property = (select(&Property::ALL[..]), proptest::option::of(select(vec!["cave", "12", "a, b"])));
    let retyped = select(vec!["", "y,x,Type", "sep=;", "Tree,5,5", "Tree;5;5", "two\nlines", "# 雪"]);
    prop_oneof![
        4 => vec(0..14usize, 0..6).prop_map(|rows| Act::Select(rows.into_iter().collect())),
        3 => offset().prop_map(Act::Nudge),
        1 => offset().prop_map(Act::Duplicate),
        1 => offset().prop_map(Act::CopyAndPaste),
        1 => select(&Arrangement::ALL[..]).prop_map(Act::Arrange),
        1 => any::<Index>().prop_map(Act::SetKind),
        1 => property.prop_map(|(property, value)| Act::SetProperty(property, value)),
        1 => any::<Index>().prop_map(Act::ToggleLock),
        1 => Just(Act::SelectSameKind),
        4 => (any::<Index>(), pointer()).prop_map(|(knob, to)| Act::Adjust(knob, to)),
        1 => proptest::option::of(select(&Moves::ALL[..])).prop_map(Act::Pin),
        2 => (0..12usize, retyped).prop_map(|(row, text)| Act::Retype(row, text)),
        1 => files().prop_map(Act::Reload),
        14 => gesture.prop_map(|(tool, ink, path, ends)| Act::Gesture(tool, ink, path, ends)),
        7 => select(vec![Act::Delete, Act::PinRolls, Act::Undo, Act::Undo, Act::Redo, Act::Save]),
    ]
}

fn perform(act: Act, editor: &mut Editor) {
    let game = editor.document().game().clone();
    let kinds: Vec<_> = game.kinds().map(|(id, _)| id).collect();
    match act {
        Act::Select(rows) => editor.change(|document| document.select(rows)),
        Act::Nudge(by) => editor.apply(|document| document.nudge(by)),
        Act::Duplicate(by) => editor.apply(|document| document.duplicate(by)),
        Act::CopyAndPaste(by) => editor.change(|document| {
            if let Ok(edit) = document.paste(&document.copy(), |_| by) {
                document.apply(edit);
            }
        }),
        Act::Delete => editor.apply(Document::delete),
        Act::Arrange(how) => editor.arrange(how),
        Act::SetKind(kind) => editor.apply(|document| document.set_kind(*kind.get(&kinds))),
        Act::SetProperty(property, value) => editor.apply(|document| document.set_property(property, value)),
        Act::ToggleLock(layer) => editor.toggle_locked(*layer.get(&Layers::all().iter().collect::<Vec<_>>())),
        Act::SelectSameKind => editor.select_same_kind(),
        Act::Adjust(knob, to) => {
            editor.choose_tool(Tool::Select);
            let knobs = editor.knobs(to.screen_pixel);
            if !knobs.is_empty() {
                editor.stroke(&[Pointer { at: knob.get(&knobs).at, ..to }, to]);
            }
        }
        Act::Pin(moves) => editor.apply(|document| document.set_pin(PinKey::Moves, moves.map(Pin::Moves))),
        Act::PinRolls => {
            editor.cancel_gesture();
            let snapshot = editor.snapshot().clone();
            editor.apply(|document| document.pin_rolls(&snapshot));
        }
        Act::Retype(row, text) => editor.apply(|document| document.retype_row(row, text)),
        Act::Reload(bytes) => editor.apply(|document| document.reload(Sheet::from_bytes(&bytes, &game).unwrap())),
        Act::Gesture(tool, ink, path, is_let_go) => {
            let inks: Vec<Type> = kinds.into_iter().map(Type::Kind).chain([Type::Marker(Marker::Gate)]).collect();
            editor.kit.ink = *ink.get(&inks);
            editor.choose_tool(tool);
            editor.press(path[0]);
            for &pointer in path.iter() {
                editor.drag(pointer);
            }
            if is_let_go {
                editor.release(path[path.len() - 1]);
            }
        }
        Act::Undo => editor.undo(),
        Act::Redo => editor.change(Document::redo),
        Act::Save => editor.change(Document::mark_saved),
    }
}

/// The sheet's bytes, once it is known that the selection and the snapshot fit them.
fn checked_bytes(editor: &Editor) -> Vec<u8> {
    let sheet = editor.document().sheet();
    assert!(editor.selected().iter().all(|&row| row < sheet.rows().len()), "the selection is stale");
    let game = editor.document().game();
    let fresh = Sheet::from_bytes(&sheet.to_bytes(), game).unwrap().read(game);
    let own = sheet.read(game);
    let snapshot = editor.snapshot();
    assert_eq!((&own.level, &own.problems), (&fresh.level, &fresh.problems));
    assert_eq!((&snapshot.level, &snapshot.problems[..fresh.problems.len()]), (&fresh.level, &fresh.problems[..]));
    sheet.to_bytes()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_edits_undo_to_the_original_bytes_and_redo_to_the_final_ones(
        game in 0..GAMES.len(),
        file in files(),
        acts in vec(acts(), 1..20),
    ) {
        let game = GAMES[game].clone();
        let mut editor = Editor::new(Document::new(Sheet::from_bytes(&file, &game).unwrap(), game), Seed(3));
        let mut after_step = vec![file.clone()];
        let mut saved = file.clone();
        for act in acts {
            let is_save = matches!(act, Act::Save);
            let is_edit = !matches!(act, Act::Undo | Act::Redo);
            perform(act, &mut editor);
            let bytes = checked_bytes(&editor);
            let done = editor.document().steps_done();
            if is_save {
                saved.clone_from(&bytes);
            }
            prop_assert!(editor.document().is_modified() || bytes == saved);
            if is_edit && !editor.is_in_gesture() {
                after_step.resize(editor.steps().len() + 1, Vec::new());
                after_step[done] = bytes;
            }
        }
        editor.cancel_gesture();
        while editor.document().steps_done() > 0 {
            editor.undo();
            prop_assert_eq!(&checked_bytes(&editor), &after_step[editor.document().steps_done()]);
        }
        prop_assert_eq!(checked_bytes(&editor), file);
        for expected in &after_step[1..] {
            editor.change(Document::redo);
            prop_assert_eq!(&checked_bytes(&editor), expected);
        }
    }
}
