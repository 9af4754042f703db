//! What the window keeps round an online game: a host's invites, and a guest's way in and back.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::task::Poll;

use crate::content::Words;
use crate::net::{Ending, Happening, Invite, Listening, Role, Secret, Together};
use crate::platform::jobs::Job;
use crate::platform::network::Udp;
use crate::scene::Art;
use crate::session::Session;
use crate::store::{FileError, Folders, Package};

pub struct Lobby {
    pub listening: Listening,
    /// While hosting, one for each of this machine's addresses.
    pub invites: Vec<Invite>,
    pub joining: Option<Joining>,
    /// For a guest, the game to go back to.
    pub own_game: Option<PathBuf>,
}

impl Lobby {
    pub fn new(listening: Listening) -> Self {
        Self { listening, invites: Vec::new(), joining: None, own_game: None }
    }
}

pub enum Joining {
    LookingUp(Job<Result<(Udp, SocketAddr), Ending>>, Secret),
    /// With the host's game, once that is at hand.
    Talking(Box<Together>, Option<Box<(Package, Art)>>),
}

pub enum Outcome {
    GoesOn(Joining),
    Joined(Box<(Session, Package, Art)>),
    Failed(Ending),
}

impl Joining {
    pub fn new(ctx: &egui::Context, invite: Invite) -> Self {
        let secret = invite.secret.clone();
        Self::LookingUp(Job::spawn(ctx, move |_| invite.dial()), secret)
    }

    pub fn progress(&self, words: &Words) -> String {
        match self {
            Self::Talking(together, _) if together.is_connected() => match together.share_arrived() {
                Some(share) => words.text_with("online-receiving", &[("percent", &format!("{:.0}", share * 100.0))]),
                None => words.text("online-joining"),
            },
            _ => words.text("online-calling"),
        }
    }

    pub fn go_on(self, folders: &Folders) -> Outcome {
        match self {
            Self::LookingUp(job, secret) => match job.poll() {
                Poll::Pending => Outcome::GoesOn(Self::LookingUp(job, secret)),
                Poll::Ready(Some(Ok((socket, host)))) => {
                    Outcome::GoesOn(Self::Talking(Together::join(Box::new(socket), host, &secret).into(), None))
                }
                Poll::Ready(Some(Err(ending))) => Outcome::Failed(ending),
                Poll::Ready(None) => Outcome::Failed(Ending::NoAnswer),
            },
            Self::Talking(together, game) => talk(together, game, folders).unwrap_or_else(Outcome::Failed),
        }
    }
}

fn talk(
    mut together: Box<Together>,
    mut game: Option<Box<(Package, Art)>>,
    folders: &Folders,
) -> Result<Outcome, Ending> {
    let unusable = |error: FileError| Ending::Unusable(Role::Host, error.to_string());
    for happening in together.listen(None) {
        let package = match happening {
            Happening::Offered(offer) => {
                let at_hand = folders.game_offered(&offer);
                if at_hand.is_none() {
                    together.ask_for_game();
                }
                at_hand
            }
            Happening::GameArrived(parcel) => Some(folders.receive_game(&parcel).map_err(unusable)?),
            Happening::Run(timeline, about) => {
                let (package, art) = *game.expect("a run comes only to a guest who is seated");
                return Ok(Outcome::Joined((Session::of_guest(*together, *timeline, &about), package, art).into()));
            }
            Happening::Ended(ending) => return Err(ending),
            Happening::GuestSeated | Happening::Go | Happening::Wished(_) | Happening::Settled => None,
        };
        if let Some(package) = package {
            let art = package.art_with_stand_ins(None).map_err(unusable)?;
            game = Some((package, art).into());
            together.take_seat();
        }
    }
    together.speak();
    Ok(Outcome::GoesOn(Joining::Talking(together, game)))
}
