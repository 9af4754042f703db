//! `host` and `join` as two processes, on loopback.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, Command, Stdio};

use super::Folder;

struct Host {
    process: Child,
    errors: BufReader<ChildStderr>,
    invite: String,
}

impl Host {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shadow-dimension"));
        command.args(["host", "--bind", "127.0.0.1", "--port", "0"]).args(arguments).current_dir(&folder.0);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut errors = BufReader::new(process.stderr.take().unwrap());
        let mut line = String::new();
        errors.read_line(&mut line).unwrap();
        let invite = line.strip_prefix("invite: ").unwrap_or_else(|| panic!("{line}")).trim().into();
        Self { process, errors, invite }
    }

    /// Its exit status, its output and its errors.
    fn end(&mut self) -> (i32, String, String) {
        let [mut out, mut err] = [String::new(), String::new()];
        self.process.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        self.errors.read_to_string(&mut err).unwrap();
        (self.process.wait().unwrap().code().unwrap(), out, err)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn both_sides_print_and_record_what_run_does_for_the_merged_script() {
    let folder = Folder::new();
    let merged = "up+p2.right*40 up+p2.attack attack+p2.up*29 right+p2.wait*200";
    let run = folder.run(&format!("run rolled.csv --seed 7 --keys '{merged}' --json --record run.sdrec"), 0);
    let keys = "up*41 attack*29 right*200";
    let mut host =
        Host::start(&folder, &["rolled.csv", "--seed", "7", "--keys", keys, "--json", "--record", "host.sdrec"]);

    let elsewhere = Folder::new();
    elsewhere.write("keys.txt", "right*40\r\nattack up*29\r\n");
    let by_name = host.invite.replace("127.0.0.1", "localhost");
    let guest = elsewhere.run(&format!("join {by_name} --keys-file keys.txt --json --record guest.sdrec"), 0);
    assert_eq!(guest.out, run.out);
    assert_eq!(host.end(), (0, run.out, String::new()));
    assert_eq!(folder.read("host.sdrec"), folder.read("run.sdrec"));
    assert_eq!(elsewhere.read("guest.sdrec"), folder.read("run.sdrec"));
}

#[test]
fn a_guest_needs_no_copy_of_a_game_that_is_not_built_in() {
    let folder = Folder::new();
    let keep = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/keep");
    let mut host = Host::start(&folder, &[keep, "--keys", "wait*500", "--json"]);
    let guest = folder.run(&format!("join {} --keys right*500 --json", host.invite), 0);
    assert!(guest.json()["exit"].is_string() && guest.json()["tick"].as_u64() < Some(500));
    assert_eq!(host.end().1, guest.out);
}

#[test]
fn a_wrong_secret_fails_and_leaves_the_host_waiting() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, &["fire.csv", "--keys", "wait"]);
    folder.refuses(&format!("join {}x --keys wait", host.invite), 1, "its secret is wrong");
    let guest = folder.run(&format!("join {} --keys wait", host.invite), 0);
    assert!(guest.out.starts_with(super::BURN));
    assert_eq!(host.end().1, guest.out);
}

#[test]
fn a_guest_with_a_key_that_the_game_lacks_can_try_again() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, &["fire.csv", "--keys", "wait*100"]);
    folder.refuses(&format!("join {} --keys jump", host.invite), 2, "is not a key");
    let guest = folder.run(&format!("join {} --keys left", host.invite), 0);
    assert_eq!(host.end(), (0, guest.out, String::new()));
}

#[test]
fn a_wrong_call_is_refused_before_anyone_is_invited() {
    let folder = Folder::new();
    let host = "host --bind 127.0.0.1 --port 0";
    folder.refuses(&format!("{host} fire.csv --keys p2.left"), 2, "leave out `p2.`");
    folder.refuses(&format!("{host} fire.csv --json"), 2, "--keys");
    folder.refuses(&format!("{host} fire.csv --keys wait --record fire.csv"), 2, "would replace");
    folder.refuses(&format!("{host} bad.csv --keys wait"), 1, "bad.csv");
    folder.refuses(&format!("{host} --game dash --keys wait"), 1, "has no second player");
    folder.refuses("join 127.0.0.1 --keys wait", 2, "ADDRESS:PORT/SECRET");

    let taken = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    folder.refuses(&format!("host fire.csv --bind 127.0.0.1 --port {port} --keys wait"), 1, &format!(":{port}"));
}
