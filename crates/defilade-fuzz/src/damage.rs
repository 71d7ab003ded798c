//! Changes to a file that get past its first checks, which changing bytes at random seldom does.

/// Numbers at the edges of integer types, of floats and of our limits.
const EXTREMES: &[&str] = &[
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "63",
    "64",
    "65",
    "255",
    "256",
    "16384",
    "16385",
    "65535",
    "65536",
    "2147483647",
    "-2147483648",
    "2147483648",
    "4294967295",
    "4294967296",
    "9223372036854775807",
    "18446744073709551615",
    "1e-45",
    "1e-20",
    "1e9",
    "-1e9",
    "1e19",
    "3e38",
    "-3e38",
    "1e308",
    "1e-308",
    "nan",
    "inf",
    "-inf",
];
const HEAD_BYTES: usize = 12;

/// With one of its written numbers replaced by an extreme one. `None` if it has none.
pub fn with_extreme_number(text: &[u8], choice: usize) -> Option<Vec<u8>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    let words = Vec::from_iter(text.chunk_by(|a, b| is_numeric(a) == is_numeric(b)));
    let numbers =
        Vec::from_iter((0..words.len()).filter(|&at| words[at].iter().any(u8::is_ascii_digit)));
    let mut words = words;
    let at = numbers[(choice / EXTREMES.len()).checked_rem(numbers.len())?];
    words[at] = EXTREMES[choice % EXTREMES.len()].as_bytes();
    Some(words.concat())
}

/// A baked file with one section changed, and its length and checksum right again. `None` if it is not
/// a series of sections.
pub fn with_changed_section(
    baked: &[u8],
    choice: usize,
    change: impl FnOnce(&mut Vec<u8>),
) -> Option<Vec<u8>> {
    let (head, mut rest) = baked.split_at_checked(HEAD_BYTES)?;
    let mut sections = Vec::new();
    while let Some(frame) = rest.split_off(..16) {
        let len = u64::from_le_bytes(*frame[4..].first_chunk()?);
        sections.push((&frame[..4], rest.split_off(..usize::try_from(len).ok()?)?.to_vec()));
    }
    let chosen = choice.checked_rem(sections.len().saturating_sub(1))?;
    change(&mut sections[chosen].1);
    let framed = sections.iter().flat_map(|(tag, payload)| {
        let checksum = crc32fast::hash(&[tag, &payload[..]].concat()).to_le_bytes();
        [tag, &(payload.len() as u64).to_le_bytes()[..], &checksum, payload].concat()
    });
    Some(head.iter().copied().chain(framed).collect())
}
