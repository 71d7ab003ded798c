//! Edits of a project's text leave each comment with the item that it is about.

use crate::*;
use defilade_formats::{Edit, Item, Project};

fn seeder(x: f64) -> Item {
    Item::Seeder(Place::Position([x, 1.0]))
}

/// The list of seeders after the edits.
fn edited(list: &str, edits: &[Edit]) -> String {
    let folder = Folder::new();
    let rest = "\n\n[[source]]\nfile = 'floor.obj'\n";
    folder.write("level.toml", format!("seeders = {list}{rest}"));
    let project = Project::read(folder.0.path().join("level.toml")).unwrap();
    let text = project.edited(edits).unwrap().text().to_owned();
    text.strip_prefix("seeders = ").unwrap().strip_suffix(rest).unwrap().to_owned()
}

#[test]
fn a_comment_goes_and_stays_with_its_own_seeder() {
    let after = |x| format!("  [{x}, 1], # number {x}\n");
    let before = |x| format!("  # number {x}\n  [{x}, 1],\n");
    for line in [after, before] {
        for gone in 1..=3 {
            let whole = String::from_iter((1..=3).map(line));
            let kept = String::from_iter((1..=3).filter(|&x| x != gone).map(line));
            let edits = [Edit::Remove(seeder(gone.into())), Edit::Add(seeder(9.0))];
            let expected = format!("[\n{kept}  [9.0, 1.0],\n]");
            assert_eq!(edited(&format!("[\n{whole}]"), &edits), expected);
        }
    }
}

#[test]
fn a_last_seeder_with_no_comma_keeps_its_comment() {
    let list = edited("[\n  [1, 1] # gate\n]", &[Edit::Add(seeder(2.0))]);
    assert_eq!(list, "[\n  [1, 1], # gate\n  [2.0, 1.0]\n]");
}

#[test]
fn an_edit_and_its_inverse_change_nothing() {
    let add = Edit::Add(seeder(2.0));
    for list in
        ["[]", "[[1, 1]] # gate", "[ [1, 1], [2, 1] ]", "[\n  [1, 1], # gate\n  # [5, 5],\n]"]
    {
        assert_eq!(edited(list, &[add.clone(), add.inverse()]), list);
    }
}
