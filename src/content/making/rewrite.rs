//! Carries out writes on the text of a `game.toml`, and leaves its comments and its layout as they are.

use serde_json::Value;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};

use super::change::{Path, Step, Write};

/// A new table has these keys first, and the others in the order of the alphabet.
const LEADING_KEYS: [&str; 9] = ["name", "file", "size", "picture", "frame", "frame_ticks", "shot", "speed", "points"];

pub(super) fn rewritten(text: &str, writes: &[Write]) -> Result<String, String> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    for write in writes {
        carry_out(write, document.as_item_mut()).ok_or("the game has changed, and no longer has that")?;
    }
    let written = document.to_string();
    // The library ends every line with LF.
    Ok(if text.contains("\r\n") { written.replace("\r\n", "\n").replace('\n', "\r\n") } else { written })
}

fn carry_out(write: &Write, root: &mut Item) -> Option<()> {
    match write {
        Write::Set(Path(steps), value) => {
            let (last, outer) = steps.split_last()?;
            if !value.is_null() {
                set(reach(root, outer)?, last, toml_of(value)?)
            } else if has(root, steps) {
                remove(reach(root, outer)?, last)
            } else {
                Some(())
            }
        }
        Write::Push(Path(steps), value) => {
            if !has(root, steps) {
                let (last, outer) = steps.split_last()?;
                set(reach(root, outer)?, last, Array::new().into())?;
            }
            push(reach(root, steps)?, toml_of(value)?)
        }
        Write::Copy(Path(steps), index) => copy(reach(root, steps)?, *index),
        Write::Swap(Path(steps), indices) => swap(reach(root, steps)?, *indices),
    }
}

fn has(root: &Item, steps: &[Step]) -> bool {
    let found = steps.iter().try_fold(root, |item, step| match step {
        Step::Key(key) => item.get(key),
        Step::Index(index) => item.get(index),
    });
    found.is_some()
}

/// Makes the tables that are missing on the way: with a heading at the top of the file, and inline below that.
fn reach<'a>(root: &'a mut Item, steps: &[Step]) -> Option<&'a mut Item> {
    let mut item = root;
    for (depth, step) in steps.iter().enumerate() {
        item = match step {
            Step::Index(index) => item.get_mut(index)?,
            Step::Key(key) => {
                if item.get(key).is_none() && depth == 0 {
                    item.as_table_mut()?.insert(key, Table::new().into());
                } else if item.get(key).is_none() {
                    set(item, step, InlineTable::new().into())?;
                }
                item.get_mut(key)?
            }
        };
    }
    Some(item)
}

fn set(outer: &mut Item, step: &Step, mut value: toml_edit::Value) -> Option<()> {
    let existing = match step {
        Step::Key(key) if outer.get(key).is_none() => None,
        Step::Key(key) => outer.get_mut(key),
        Step::Index(index) => outer.get_mut(index),
    };
    if let Some(old) = existing.and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return Some(());
    }
    let Step::Key(key) = step else { return None };
    outer.as_table_like_mut()?.insert(key, value.into());
    tidy(outer);
    Some(())
}

fn remove(outer: &mut Item, step: &Step) -> Option<()> {
    match (step, &mut *outer) {
        (Step::Key(key), table) => _ = table.as_table_like_mut()?.remove(key),
        (Step::Index(index), Item::ArrayOfTables(tables)) => _ = tables.remove(*index),
        (Step::Index(index), list) => _ = list.as_array_mut()?.remove(*index),
    }
    tidy(outer);
    Some(())
}

/// Evens out the spaces in an inline table or a list. One that spans lines may hold comments, and is left alone.
fn tidy(item: &mut Item) {
    let Item::Value(value) = item else { return };
    if value.clone().decorated("", "").to_string().contains('\n') {
        return;
    }
    match value {
        toml_edit::Value::InlineTable(table) => table.fmt(),
        toml_edit::Value::Array(list) => list.fmt(),
        _ => {}
    }
}

fn push(list: &mut Item, value: toml_edit::Value) -> Option<()> {
    if let Item::ArrayOfTables(tables) = list {
        tables.push(value.as_inline_table()?.clone().into_table());
        return Some(());
    }
    let items = list.as_array_mut()?;
    let before_last = items.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    let indent = before_last.and_then(|before| Some(format!("\n{}", before.rsplit_once('\n')?.1)));
    match indent {
        Some(indent) => items.push_formatted(value.decorated(indent, "")),
        None => items.push(value),
    }
    Some(())
}

fn copy(list: &mut Item, index: usize) -> Option<()> {
    let Item::ArrayOfTables(tables) = list else {
        let original = list.as_array()?.get(index)?.clone();
        return push(list, original.decorated(" ", ""));
    };
    let original = tables.get(index)?;
    let mut copy = Table::new();
    for (key, item) in original {
        match item {
            Item::Value(_) => copy.insert_formatted(original.key(key)?, item.clone()),
            // A table with a heading of its own knows its place in the file, which is the original's.
            _ => copy.insert(key, item.clone().into_value().ok()?.into()),
        };
    }
    tables.push(copy);
    Some(())
}

fn swap(list: &mut Item, [one, other]: [usize; 2]) -> Option<()> {
    if let Item::ArrayOfTables(tables) = list {
        let originals = [tables.get(one)?.clone(), tables.get(other)?.clone()];
        for (index, mut table) in [other, one].into_iter().zip(originals) {
            let place = tables.get_mut(index)?;
            table.set_position(place.position());
            *place = table;
        }
        return Some(());
    }
    let items = list.as_array_mut()?;
    let originals = [items.get(one)?.clone(), items.get(other)?.clone()];
    for (index, value) in [other, one].into_iter().zip(originals) {
        items.replace(index, value);
    }
    Some(())
}

/// `None` for `Null`, which a table or a list leaves out.
fn toml_of(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => (*flag).into(),
        Value::String(text) => text.into(),
        Value::Number(number) => {
            let number = number.as_f64()?;
            if number.fract() == 0.0 { (number as i64).into() } else { ((number * 1000.0).round() / 1000.0).into() }
        }
        Value::Array(items) => items.iter().filter_map(toml_of).collect::<Array>().into(),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().filter_map(|(key, value)| Some((key, toml_of(value)?))).collect();
            fields.sort_by_key(|(key, _)| LEADING_KEYS.iter().position(|leading| leading == key).unwrap_or(usize::MAX));
            fields.into_iter().collect::<InlineTable>().into()
        }
    })
}
