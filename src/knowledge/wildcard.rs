//! Names in which `*` stands for any text.

pub(super) fn wildcard_fits(wanted: &str, name: &str) -> bool {
    let Some(star) = wanted.bytes().position(|byte| byte == b'*') else {
        return wanted == name;
    };
    let (start, after_start) = (&wanted[..star], &wanted[star + 1..]);
    let (middle, end) = after_start.rsplit_once('*').unwrap_or(("", after_start));
    let between = name
        .strip_prefix(start)
        .and_then(|rest| rest.strip_suffix(end));
    let Some(mut rest) = between else {
        return false;
    };
    for part in middle.split('*') {
        let Some((_, after)) = rest.split_once(part) else {
            return false;
        };
        rest = after;
    }
    true
}
