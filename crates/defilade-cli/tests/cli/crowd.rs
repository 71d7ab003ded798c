//! `defilade crowd`, and its table of agents.

use crate::sandbox::Sandbox;

const RUN: &str = "crowd doors.txt --agents agents.csv";

fn with_agents(table: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("doors.txt", "......#......#.\n.............#.\n......#......#.");
    sandbox.write("agents.csv", table);
    sandbox
}

fn tracks(sandbox: &Sandbox, flags: &str) -> (Vec<u64>, Vec<f32>) {
    sandbox.stdout(&format!("{RUN} -o tracks.npy {flags}"));
    let bytes = sandbox.read("tracks.npy");
    let array = npyz::NpyFile::new(&bytes[..]).unwrap();
    (array.shape().to_vec(), array.into_vec().unwrap())
}

#[test]
fn the_tracks_have_every_tick_and_end_on_the_goals() {
    let sandbox = with_agents("0.5,1.5,12.5,1.5\n12.5,1.5,0.5,1.5\n0.5,0.5,14.5,0.5");
    let (shape, numbers) = tracks(&sandbox, "--time 20 --tick 0.1");
    assert_eq!(shape, [200, 3, 2]);
    let ends = numbers[numbers.len() - 6..].iter().zip([12.5, 1.5, 0.5, 1.5, 0.5, 0.5]);
    assert!(ends.clone().all(|(end, goal)| (end - goal).abs() < 0.2), "{ends:?}");

    let answer = sandbox.json(RUN);
    assert_eq!((&answer["arrived"], &answer["no_way_lines"]), (&2.into(), &vec![3].into()));
    assert!(answer["ticks"].as_u64().unwrap() < 400, "it ends once all stand still");
    assert_eq!(sandbox.json(&format!("{RUN} --link 12,1:14,1"))["arrived"], 3);
}

#[test]
fn the_film_has_frames_that_differ() {
    let sandbox = with_agents("0.5,1.5,12.5,1.5");
    sandbox.stdout(&format!("{RUN} -o film.GIF"));
    let bytes = sandbox.read("film.GIF");
    let mut film = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let mut changing = 0;
    while let Some(frame) = film.read_next_frame().unwrap() {
        changing += usize::from(frame.buffer.iter().any(|&pixel| Some(pixel) != frame.transparent));
    }
    assert!(changing > 50, "{changing}");
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let clean = tracks(&with_agents("0.5,1.5,12.5,1.5\n10.25,0.5,2,2.5"), "");
    for table in [
        "from_x,from_y,to_x,to_y\n0.5,1.5,12.5,1.5\n10.25,0.5,2,2.5\n",
        "\u{feff}Wave 2;;;\r\n\r\nFrom X;From Y;To X;To Y\r\n0,5;1,5;12,5;1,5\r\n;;;\r\n10,25;0,5;2;2,5\r\n",
        ",name,TO_X,TO_Y,FROM_X,FROM_Y\n0,\"Ann, the guard\",12.5,1.5,0.5,1.5\n1,Bo,2,2.5,10.25,0.5",
        "from_x\tfrom_z\tto_x\tto_z\n0.5\t1.5\t12.5\t1.5\n10.25\t0.5\t2\t2.5",
        "# from_x,from_y,to_x,to_y\n0.5, 1.5, 12.5, 1.5\n1.025e1, 0.5, 2, 2.5",
    ] {
        assert_eq!(tracks(&with_agents(table), ""), clean, "{table}");
    }
    let reordered = "# to_x,to_y,from_x,from_y\n12.5,1.5,0.5,1.5\n2,2.5,10.25,0.5";
    assert_eq!(tracks(&with_agents(reordered), ""), clean, "NumPy writes its header as a comment");
}

#[test]
fn a_bad_table_is_refused_with_its_line() {
    for (table, expected) in [
        ("from_x,from_y,to_x,to_y", "agents.csv: this file has no agent"),
        ("from_x,from_y,to_x\n1,1,2", "agents.csv:1: the header lacks a column"),
        ("1,1,2,2,3", "agents.csv:1: this row has 5 numbers"),
        ("1,1,2,2\n1,,2,2", "agents.csv:2: column 2 is empty"),
        ("from_x,from_y,to_x,to_y\n1,5,1,2,5,2", "agents.csv:2: this row has 6 columns"),
        ("1,1,2,2\n#N/A,1,2,2", "agents.csv:2: column 1 is \"#N/A\""),
        ("#N/A,#N/A,#N/A,#N/A\n1,1,2,2", "agents.csv:1: column 1"),
        ("1,0,1,2,0,2", "this level is 2D"),
        ("1,1,2,2\n1,1,99,2", "agents.csv:2: the goal: 99,2 is outside the level"),
    ] {
        with_agents(table).assert_refused(RUN, expected);
    }
    let sandbox = with_agents("1,1,2,2");
    sandbox.assert_refused(&format!("{RUN} -o tracks.png"), ".npy");
    sandbox.assert_refused(&format!("{RUN} --tick 0"), "--tick is 0");
    sandbox.assert_refused(&format!("{RUN} --radius -1"), "radius is -1");
}
