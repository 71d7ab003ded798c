//! The names in an archive, which come from Windows and from strangers.

/// Windows takes these for devices in any folder, and with any extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// With `/` between its parts, and none that is empty or `.`.
pub(super) fn tidy(name: &str) -> String {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    Vec::from_iter(parts).join("/")
}

/// What two names share if the game takes them for one.
pub(super) fn key(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// Why a name could lead out of a folder, or to something other than a file, on some system.
pub(super) fn danger(name: &str) -> Option<&'static str> {
    if name.starts_with(['/', '\\']) {
        return Some("it starts at the root of the disk");
    }
    let name = tidy(name);
    let is_device = |part: &str| {
        let stem = part.split('.').next().unwrap_or(part).trim_end().to_ascii_lowercase();
        let unnumbered = stem.strip_suffix(|last: char| last.is_ascii_digit());
        DEVICES.contains(&&*stem) || unnumbered.is_some_and(|word| NUMBERED_DEVICES.contains(&word))
    };
    if name.split('/').any(|part| part.trim_matches(['.', ' ']).is_empty()) {
        Some("it is empty, or climbs to the folder above")
    } else if name.contains(|character: char| character == ':' || character.is_ascii_control()) {
        Some("it has a colon or a control character")
    } else {
        name.split('/').any(is_device).then_some("it is the name of a device")
    }
}

/// `Berlin` and 3 of `Berlin_003`.
pub(super) fn split_patch(stem: &str) -> Option<(&str, u32)> {
    let (level, digits) = stem.rsplit_once('_')?;
    let is_number = digits.len() == 3 && digits.bytes().all(|digit| digit.is_ascii_digit());
    Some((level, digits.parse().ok().filter(|_| is_number)?))
}
