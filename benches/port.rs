//! How many whole games the port plays in a second, on one core, with every screen composed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use draughts_harness::diff::{Games, Player};
use draughts_harness::{PortEngine, Record, trace};
use draughts_port::Game;

const ROUNDS: usize = 7;
const ROUND: Duration = Duration::from_millis(300);

fn main() {
    let games = whole_games();
    let moments: usize = games.iter().map(play).sum();
    println!(
        "{} whole games of lawful play, {} screens each on average",
        games.len(),
        moments / games.len()
    );
    println!(
        "port:             {:7.0} games a second",
        rate(&games, play)
    );
    println!(
        "port, as a trace: {:7.0} games a second",
        rate(&games, play_to_events)
    );
}

/// The longest games of a campaign: those played by the rules, right to the end.
fn whole_games() -> Vec<Record> {
    let is_lawful = |player| {
        use Player::{Besieger, Champion, Dodger, Legal};
        matches!(player, Legal | Dodger | Champion | Besieger)
    };
    let ends = |record: &Record| {
        let mut game = Game::new(record.edition, record.seed);
        record.answers.iter().for_each(|answer| game.answer(answer));
        game.prompt().is_none()
    };
    let games = Games::new(1, None, false).take(200);
    games
        .filter_map(|(player, record)| (is_lawful(player) && ends(&record)).then_some(record))
        .collect()
}

fn play(record: &Record) -> usize {
    let mut game = Game::new(record.edition, record.seed);
    let mut screens = game.moments().map(black_box).count();
    for answer in &record.answers {
        game.answer(answer);
        screens += game.moments().map(black_box).count();
    }
    screens
}

/// As the diff sees the port: each moment made into an event.
fn play_to_events(record: &Record) -> usize {
    let mut engine = PortEngine::new(record.edition, record.seed);
    trace(&mut engine, &record.answers).map(black_box).count()
}

/// The median of several rounds.
fn rate(games: &[Record], play: fn(&Record) -> usize) -> f64 {
    let mut rates = [(); ROUNDS].map(|()| {
        let start = Instant::now();
        let in_time = games.iter().cycle().take_while(|_| start.elapsed() < ROUND);
        let mut played = 0;
        for record in in_time {
            black_box(play(black_box(record)));
            played += 1;
        }
        f64::from(played) / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[ROUNDS / 2]
}
