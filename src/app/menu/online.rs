//! The page for playing online, from before hosting or joining to leaving.

use super::entry::{Entry, Purpose};
use super::{Form, Page, PageContext, Turn};
use crate::app::common::Command;
use crate::net::Role;

#[derive(Default)]
pub struct State {
    /// Which of the invites was copied last.
    copied: Option<usize>,
}

impl State {
    pub(super) fn show(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        form.title(&form.words.text("menu-online"));
        if let Some(joining) = &context.lobby.joining {
            form.note(&joining.progress(form.words), form.colours.text);
            if form.button("menu-cancel") {
                context.commands.push(Command::GoOffline);
            }
            return None;
        }
        let turn = match context.play.role() {
            None => offline(form, context),
            Some(Role::Host) if !context.play.is_together() => self.inviting(form, context),
            Some(role) => together(form, context, role),
        };
        form.or_back(turn)
    }

    fn inviting(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        let words = form.words;
        let status = if context.play.is_guest_arriving() { "online-guest-arriving" } else { "online-send-invite" };
        form.note(&words.text(status), form.colours.weak);
        let invites = &context.lobby.invites;
        form.note(&invites[self.copied.unwrap_or(0)].to_string(), form.colours.text);
        for (index, invite) in invites.iter().enumerate() {
            let label = if self.copied == Some(index) { "online-copied" } else { "online-copy" };
            if form.row(&words.text(label), &invite.place) {
                context.ctx.copy_text(invite.to_string());
                self.copied = Some(index);
            }
        }
        form.footnote(words.text("online-reach"), form.colours.weak);
        form.gap();
        let turn = form.button("online-play-meanwhile").then_some(Turn::Close);
        if form.button("online-stop-hosting") { context.close_with(Command::GoOffline) } else { turn }
    }
}

fn offline(form: &mut Form, context: &mut PageContext) -> Option<Turn> {
    let has_co_op = context.package.game.co_op.is_some();
    let about = match (has_co_op, context.play.can_host()) {
        (false, _) => "online-one-player",
        (true, false) => "online-not-a-game",
        (true, true) => "online-about",
    };
    form.note(&form.words.text(about), form.colours.weak);
    form.footnote(form.words.text("online-reach"), form.colours.weak);
    if form.button_if(has_co_op && context.play.can_host(), "online-host") {
        context.commands.push(Command::Host);
    }
    form.button("online-join").then(|| Turn::Open(Page::Entry(Entry::new(Purpose::Invite, String::new()))))
}

fn together(form: &mut Form, context: &mut PageContext, role: Role) -> Option<Turn> {
    let ping = context.play.ping().unwrap_or_default().as_millis().to_string();
    form.note(&form.words.text_with("online-together", &[("ms", &ping)]), form.colours.weak);
    let mut turn = None;
    if form.button("online-save-recording") {
        turn = context.close_with(Command::SaveRecording);
    }
    if form.button(if role == Role::Host { "online-stop-hosting" } else { "online-leave" }) {
        turn = context.close_with(Command::GoOffline);
    }
    turn
}
