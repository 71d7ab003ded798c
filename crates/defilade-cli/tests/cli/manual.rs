//! The manual's commands run as they are written, and each command's help has an example.

use crate::sandbox::Sandbox;
use std::{fs, path::Path};

/// The blocks of one page run in order, in a folder that holds only `samples`. A block marked `sh setup`
/// installs, builds or serves, and is left to `.ci/run`.
#[test]
fn every_page_runs_from_an_empty_folder() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = ["docs", "docs/guides", "released-examples"]
        .map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let pages = pages.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in pages.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let sandbox = Sandbox::new();
        assert!(
            sandbox
                .shell(&format!("rm *; cp -r '{}' .", root.join("samples").display()))
                .status
                .success()
        );
        for script in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("sh\n"))
        {
            let output = sandbox.shell(script);
            assert!(
                output.status.success(),
                "{}:\n{script}{}",
                page.display(),
                String::from_utf8_lossy(&output.stderr)
            );
            count += 1;
        }
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let exists = target.is_empty()
                || target.starts_with("http")
                || page.with_file_name(target).exists();
            assert!(exists, "{} links to {target}", page.display());
        }
    }
    assert!(count > 0, "no block was found");
}

fn check_help(sandbox: &Sandbox, command: &str) {
    let help = sandbox.stdout(&format!("{command} --help"));
    let (_, examples) =
        help.split_once("Example:").unwrap_or_else(|| panic!("{command} has no example"));
    for example in examples.split("defilade ").skip(1) {
        let arguments = example.split(" > ").next().unwrap();
        let refusal = sandbox.run(arguments).stderr;
        assert!(!String::from_utf8_lossy(&refusal).contains("--help"), "{example} is bad usage");
    }
    let listed = help
        .split_once("Commands:\n")
        .unwrap_or_default()
        .1
        .lines()
        .take_while(|line| !line.is_empty());
    for name in listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        if !name.is_empty() && name != "help" {
            check_help(sandbox, &format!("{command} {name}"));
        }
    }
}

#[test]
fn each_command_has_an_example_that_is_good_usage() {
    check_help(&Sandbox::new(), "");
}

#[test]
fn bash_completes_commands_and_flags() {
    let script = r#"source <(defilade completions bash)
        COMP_WORDS=(defilade ro) COMP_CWORD=1; _defilade defilade ro defilade || true; echo "${COMPREPLY[*]}"
        COMP_WORDS=(defilade path --meth) COMP_CWORD=2; _defilade defilade --meth path || true; echo "${COMPREPLY[*]}""#;
    let sandbox = Sandbox::new();
    assert_eq!(String::from_utf8_lossy(&sandbox.shell(script).stdout), "roadmap\n--method\n");
    assert!(sandbox.stdout("completions zsh").starts_with("#compdef defilade"));
}
