//! The best times and scores of the game that is open.

use super::{Form, PageContext, Turn};
use crate::content::Phrase;
use crate::geom::Tick;
use crate::profile::{Best, Course};

const NOTHING: &str = "–";

pub(super) fn show(form: &mut Form, context: &PageContext) -> Option<Turn> {
    let words = form.words;
    let game = &context.package.game;
    let standing = context.user.profile().standing(&context.package.id());
    form.title(&words.text("menu-scores"));
    form.note(&format!("{}  ·  {}", words.phrase(Phrase::Title, game), context.user.profile().name), form.colours.weak);

    type Figure = fn(Best) -> Option<String>;
    let columns: [(&str, bool, Figure); 2] = [
        ("scores-time", game.endless().is_none(), |best| best.time.map(Tick::clock)),
        ("scores-score", game.keeps_score(), |best| (best.score > 0).then(|| best.score.to_string())),
    ];
    let columns = || columns.iter().filter(|(_, is_kept, _)| *is_kept);
    let headings: Vec<_> = columns().flat_map(|(id, ..)| [words.text(id), words.text("scores-with-help")]).collect();
    form.table_row("", &headings, form.colours.warning);

    let campaign = game.levels.iter().enumerate().map(|(index, file)| (Course::Campaign, index, file));
    let more = game.more_levels.iter().enumerate().map(|(index, level)| (Course::More, index, &level.file));
    for (course, index, file) in campaign.chain(more) {
        let figures =
            columns().flat_map(|(.., figure)| [false, true].map(|with_help| figure(standing.best(file, with_help))));
        let cells: Vec<_> = figures.map(|figure| figure.unwrap_or_else(|| NOTHING.into())).collect();
        form.table_row(&course.level_name(index, game, words), &cells, form.colours.text);
    }
    form.footnote(words.text("scores-about"), form.colours.weak);
    form.or_back(None)
}
