//! The part of a link before its `#`.

/// What a link may tell of the address at which its sender has the app. A copy on disk has no address that
/// is of use to others, and its path names its owner. The link is then the fragment alone.
pub(crate) fn public_address(address: &str) -> String {
    let address = address.split('#').next().unwrap_or_default().trim();
    if is_local(address) {
        return String::new();
    }
    let Some((scheme, rest)) = address.split_once("://") else {
        return address.to_owned();
    };
    let authority = rest.split(['/', '?']).next().unwrap_or(rest);
    let after_login = authority.rfind('@').map_or(0, |at| at + 1);
    format!("{scheme}://{}", &rest[after_login..])
}

fn is_local(address: &str) -> bool {
    match address.split_once("://") {
        Some((scheme, _)) => !["http", "https"].contains(&&*scheme.to_ascii_lowercase()),
        // With no scheme, only `tools.example/kubewake` and `localhost:8080` are addresses.
        None => {
            let host = address.split('/').next().unwrap_or(address);
            let has_port = host
                .rsplit_once(':')
                .is_some_and(|(_, port)| port.parse::<u16>().is_ok());
            let is_domain = host.contains('.') && !host.starts_with('.');
            address.contains('\\') || !(has_port || is_domain)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_on_the_senders_machine_is_left_out() {
        for address in [
            "file:///home/ann/kubewake.html",
            "FILE:/Users/ann/kubewake.html#v1.A",
            "/home/ann/kubewake.html",
            "~/kubewake.html",
            "../dist/index.html",
            "Downloads/kubewake.html",
            r"C:\Users\ann\kubewake.html",
            "C:/Users/ann/kubewake.html",
        ] {
            assert_eq!(public_address(address), "", "{address}");
        }
    }

    #[test]
    fn a_hosts_address_stays_but_for_a_login() {
        for address in ["https://a.example/@b/", "a.example/b", "localhost:8080/"] {
            assert_eq!(public_address(address), address);
        }
        assert_eq!(
            public_address("https://ann:pw@a.example/#v1.A"),
            "https://a.example/"
        );
    }
}
