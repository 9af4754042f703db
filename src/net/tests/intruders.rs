//! Whoever is not the guest changes nothing.

use rand::RngExt;

use super::{SECOND, Table};
use crate::net::simulation::{Faults, GUEST, HOST, STRANGER, Simulation};
use crate::net::{Ending, Scripted, Secret, Together};
use crate::sim::{Script, Seed};

fn caller(simulation: &Simulation, secret: &Secret) -> Scripted {
    Scripted::new(Together::join(simulation.socket(STRANGER), HOST, secret), None, Script::default())
}

/// The table plays on meanwhile.
fn ending_of(mut caller: Scripted, table: &mut Table) -> Ending {
    loop {
        table.frame();
        if let Err(ending) = caller.step(1) {
            return ending;
        }
    }
}

#[test]
fn a_wrong_secret_is_told_so_and_the_right_one_still_gets_in() {
    let mut table = Table::calm();
    let guest = table.sides[1].take();
    let ending = ending_of(caller(&table.simulation, &Secret::fresh()), &mut table);
    assert!(matches!(ending, Ending::WrongSecret) && table.simulation.now() < 3 * SECOND);
    table.sides[1] = guest;
    table.ends_as_a_local_run();
}

#[test]
fn a_call_to_nobody_ends_within_15_seconds() {
    let mut table = Table::calm();
    table.sides = [None, None];
    let ending = ending_of(caller(&table.simulation, &table.secret), &mut table);
    assert!(matches!(ending, Ending::NoAnswer) && table.simulation.now() < 15 * SECOND);
}

#[test]
fn a_third_player_is_turned_away_even_during_an_outage() {
    let mut table = Table::calm();
    table.play_to(30);
    assert!(matches!(ending_of(caller(&table.simulation, &table.secret), &mut table), Ending::Full));

    let guest = table.sides[1].take();
    for _ in 0..60 {
        table.frame();
    }
    let mut third = caller(&table.simulation, &table.secret);
    for _ in 0..180 {
        table.frame();
        assert!(third.step(1).is_ok() && !third.together.is_connected());
    }
    table.sides[1] = guest;
    assert!(matches!(ending_of(third, &mut table), Ending::Full));
    table.ends_as_a_local_run();
}

#[test]
fn junk_and_copies_of_real_datagrams_change_nothing() {
    let mut table = Table::calm();
    let mut stranger = table.simulation.socket(STRANGER);
    let mut rng = Seed(0).stream("junk");
    // Until a datagram has arrived, its copy is as good as itself.
    table.play_to(10);
    let old = table.simulation.air().sent.len() / 2;
    while table.results.iter().all(Option::is_none) {
        let (_, copy) = table.simulation.air().sent[rng.random_range(0..old)].clone();
        let mut damaged = copy.clone();
        damaged[rng.random_range(0..copy.len())] ^= 1 << rng.random_range(0..8);
        let junk: Vec<u8> = (0..rng.random_range(0..300)).map(|_| rng.random_range(0..6)).collect();
        for datagram in [&copy, &damaged, &junk, &copy[..rng.random_range(0..copy.len())]] {
            stranger.send(datagram, HOST);
            stranger.send(datagram, GUEST);
        }
        table.frame();
    }
    table.ends_as_a_local_run();
}

#[test]
fn a_copy_of_a_whole_game_does_not_get_in() {
    let mut table = Table::new(super::crowded_level(), 60, Faults::default(), 0);
    table.ends_as_a_local_run();
    let recorded = std::mem::take(&mut table.simulation.air().sent);
    let mut host = Together::host(table.simulation.socket(HOST), table.secret.clone(), Default::default());
    let mut stranger = table.simulation.socket(STRANGER);
    for (_, datagram) in recorded.iter().filter(|(sender, _)| *sender == GUEST) {
        stranger.send(datagram, HOST);
        assert!(host.listen(None).is_empty() && !host.is_connected());
    }
    assert!(table.simulation.air().sent.iter().any(|(sender, _)| *sender == HOST), "the hello was never answered");
}
