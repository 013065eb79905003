//! Each kind of secret goes, and what only looks like one stays.

use crate::redact::secrets;

/// `«` and `»` enclose what must go.
const SECRETS: &[&str] = &[
    "token is «eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJ4In0.c2lnbmF0dXJl» now",
    "using «AKIAIOSFODNN7EXAMPLE» for s3",
    "clone with «ghp_0123456789abcdefghij»",
    "oc login «sha256~abcdefghijklmnopqrstuvwxyz012345»",
    r#"curl -H "Authorization: «Bearer abc.def»" https://10.0.0.1"#,
    "sent Bearer «s3cr3tt0ken» upstream",
    "headers map[Authorization:[«Basic dXNlcjpwYXNz»] Accept:[*/*]]",
    "dial postgres://«app:hunter2»@db:5432/shop failed",
    "dial redis://«:p@ss»@cache:6379",
    "dial amqp://«app:ab/cd+ef»@queue",
    "dsn app:«hunter2»@tcp(db:3306)/shop",
    "curl -s -u «admin:hunter2» http://es:9200",
    "mysql -u root -p«hunter2» shop",
    "GET /cb?access_token=«abc»&state=1&sig=«x%2Fy» 200",
    "level=info password=«hun&ter,2» user=app",
    r#"level=info api_key="«two words»" user=app"#,
    "login failed, password: «hunter»",
    "got token: «9f8e7d6c5b4a» from cache",
    "Server=db;User Id=sa;Password=«hunter2»;",
    "login as app with password «hunter2», then with password '«two words»'",
    "refreshed token «a1b2c3d4e5f6a7b8c9d0» and token: «abcdefghijklmnopqrst» too",
    "authorization: «Bearer abc»\nsent authorization=\"«Bearer abc»\" twice",
    "  annotations:\n    vault.example/token: «s.a1B2c3»\n",
    "- name: API_TOKEN\n  value: '«one»\n    «two»'\n- name: A",
    "password = '«hunter2»'",
    "<password>«hunter2»</password>",
    r#"{"msg":"up","clientSecret":"«a\"b\\»","n":1}"#,
    r#"{"log":"{\"password\":\"«a\\\"b»\",\"n\":1}\n"}"#,
    r#"{"msg":"set password=«hunter2»","n":1}"#,
    "run --db-password «hunter2» --token=«abcdef.0123456789abcdef» --v=2",
    "args:\n- --api-key\n- «hunter2»\n- --v=2",
    r#""args":["--password","«hunter2»"]"#,
    "    Environment:\n      PGPASSWORD:  «two words»\n      STRIPE_KEY:  «abc»\n      MODE:  fast",
    "env:\n- name: DB_PASSWORD_PROD\n  value: «hunter two»\n- name: MODE\n  value: fast",
    "- name: API_TOKEN\r\n|\r\nvalue: \"«abc»\"\r\n",
    "- value: «abc»\n  name: API_TOKEN\n- name: A\n  value: b\n- name: B_TOKEN\n  valueFrom: {}",
    "{\n  \"name\": \"AWS_SECRET_ACCESS_KEY\",\n  \"value\": \"«abc»\"\n}",
    r#"[{"value":"«abc»","name":"API_TOKEN"},{"value":"b","name":"A"}]"#,
    r#""{\"env\":[{\"name\":\"DB_PASS\",\"value\":\"«abc»\"}]}""#,
    "Env:[]EnvVar{EnvVar{Name:DB_PASSWORD,Value:«a b»,ValueFrom:nil,},}",
    "Env:[{Name:DB_PASSWORD Value:«abc» ValueFrom:nil}] [{API_TOKEN «abc» nil}]",
    "password: |\n  «one»\n  «two»\nuser: app",
    "apiVersion: v1\ndata:\n  anything: «YQ==»\n  other: \"«Yg==»\"\nkind: Secret\nmetadata:\n  name: db",
    "kind: Secret\nstringData:\n  config: |\n    «a: b»\n\n    «c»\n  d: «e»\ntype: Opaque",
    "data:\n|\nanything: «YQ==»\n|\nkind: Secret",
    "data:\n  fragment: «aHVudGVyMg==»\n  mode: fast",
    "{\n  kind: \"Secret\",\n  data: {\n    a: \"«YQ==»\",\n    b: \"«Yg==»\",\n  },\n}",
    "env: [{\n  name: \"API_TOKEN\",\n  value: \"«abc»\",\n}, {\n  name: \"A\",\n  value: \"b\",\n}],",
    r#"{"data":{"a":"«YQ==»","b":"«Yg==»"},"kind":"Secret"}"#,
    r#""{\"data\":{\"a\":\"«YQ==»\"},\"kind\":\"Secret\"}""#,
    "-----BEGIN RSA PRIVATE KEY-----\n«MIIEowIBAAKCAQEA0Z3VS5JJcds3xfn»\n«ab==»\n-----END RSA PRIVATE KEY-----\nnext",
    r#"read "-----BEGIN PRIVATE KEY-----\n«MIIEowIBAAKCAQEA0Z3VS5JJcds3xfn»\n«abcd»\n-----END PRIVATE KEY-----\n""#,
    "  «MIIEowIBAAKCAQEA0Z3VS5JJcds3xfnMIIEowIBAAKCAQEA0Z3VS5JJcds3xfnab»\n",
    "got «eyJhbGciOiJSUzI1NiJ9.eyJzd»\n«WIiOiJ4In0.c2lnbmF0dXJl» wrapped\nI0503 10:36:55.586271 1 a.go:1] next",
    "    Args:\n      --requirepass\n      «two words»\n      --port\n      6379\n    State:  Running",
    "args: [--password, «hunter», --v=2]\nargs: ['--token', '«abc»']",
    "Command:[redis-server --requirepass «hunter»] Args:[]",
    "redis-cli -h cache -a «hunter» ping | grep -a PONG",
    "docker login -u ci \\\n  -p '«two words»' registry.example && docker run -p 80:80 app",
    "args:\n- -a\n- «hunter»\ncommand:\n- redis-cli\n",
    "- name: DB_PASSWORD # rotated\n  # by hand\n  value: «hunter»\n- name: A",
    "  DB_PASSWORD:  «&hunter»\n  API_TOKEN:  «{noop}hunter»\n  APP_CREDENTIALS:  «{\"a\": \"b\"}»",
    r#"{"redis.conf":"port 6379\nrequirepass «hunter»\n","a.yaml":"db:\n  password: «two words»","n":1}"#,
    "db-password:\n----\n«hunter»\nmode:\n----\nfast",
    "[db]\npassword = «two words»\nport = 5432",
    "ALTER USER app WITH PASSWORD '«hunter»'; create user a identified by '«b c»';",
    "\x1b[36mpassword\x1b[0m=\x1b[1m«hunter»\x1b[0m user=app",
    r#"{"log":"\u001b[2mtoken=\u001b[0m«hunter»\n"}"#,
    "Unseal Key 1: «FAKEq7Zx2Lw9Rk4T»\nunseal_keys_b64:\n- «FAKEb3Yx8Mw1Qk5V»\n- «FAKEc4Xx7Nw2Pk6W»\nshares: 2",
    r#"{'X-Auth-Token': b'«abc»'} [(b'x-auth-token', b'«abc»')] Login { password: Some("«abc»") }"#,
    r#"Header{"Cookie":[]string{"«a=b»"}} {"password_confirmation"=>"«abc»"}"#,
    "GET /in?next=pg%3A%2F%2F«app%3Ahunter»%40db&b={&quot;token&quot;:&quot;«abc»&quot;}",
    "aws configure set aws_secret_access_key «abc» && proxy_set_header X-Health-Key \"«abc»\";",
    r#"[0 10.0.0.1:4312] "AUTH" "default" "«abc»""#,
    "$ kubectl get secret db -o jsonpath='{.data.password}' | base64 -d\n«two words»$ kubectl get pods\nNAME",
    "ann@host:~$ printenv DB_PASSWORD\n«abc»\nann@host:~$ printenv MODE\nfast",
    "   - name: DB_PASSWORD\n-    value: «old»\n+    value: «new»\n+    api-key: «two words»",
    "passwords:\n  reader: «abc»\n  writer: '«d e»'\nmode: fast",
    "| admin_password | «abc» |\nPassword for user ann: «Hunter2x»\nSecret ID:  «abc»\npassword：«abc»",
    "consul agent -encrypt=«FAKEq7Zx2Lw9Rk4TFAKEaa==» -server",
    "DB_PASSWORD=«Hunter2x»\nlogin as app/«Hunter2x» failed",
    "kind: ConfigMap\ndata:\n  mode: fast\n---\ndata:\n  mode: «slow»\nkind: Secret",
    "items:\n- data:\n    a: «b»\n  type: Opaque\n- data:\n    c: d\n  kind: ConfigMap\n- kind: Secret\n  data:\n    e: «f»",
    r#"[{"data":{"a":"b"},"kind":"ConfigMap"},{"data":{"c":"«d»"},"metadata":{"kind":"X"},"kind":"Secret"}]"#,
];

const HARMLESS: &[&str] = &[
    "failed to get token: connection refused",
    "failed to fetch token: Post \"https://10.0.0.1/token\": x509: certificate has expired",
    "invalid bearer token, token has expired",
    "Error: couldn't find key db-password in Secret staging/tracker-db",
    "Error: secret \"tracker-smtp-env\" not found",
    "MountVolume.SetUp failed for volume \"default-token\" : secret \"default-token\" not found",
    "Failed to pull image \"registry.example/auth:1.4.2\": not found",
    "Back-off pulling image \"registry.example/shop/vault-token:v1.4\"",
    "image: registry.example:5000/app@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
    "docker-pullable://nginx:1.25@sha256:0123456789abcdef",
    r#""Syncing" secret="shop/db" key="shop/cart" burstTokens=10 token= next=1"#,
    r#"{"msg":"no token:","automountServiceAccountToken":false,"secret":{"secretName":"db"}}"#,
    "      DB_PASSWORD:  <set to the key 'password' in secret 'db'>  Optional: false",
    "  auth:\n    Container ID:  containerd://abc\n    SecretName:  db",
    "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      key: password\n      name: db",
    "- name: TOKEN_FILE\n  value: token.txt\n- key: node.kubernetes.io/not-ready",
    "Spec{AutomountServiceAccountToken:*false,Tolerations:[]Toleration{},}",
    "password authentication failed for user \"app\"; the token default-token-x2k4p was mounted",
    "kind: ConfigMap\ndata:\n  mode: fast\n",
    "--use-service-account-credentials=true --token-file /etc/token --tls-private-key=/etc/tls/tls.key",
    "NAME   READY   STATUS\nauth   1/1     Running\nvault-token   1/1     Running",
    "[pod/shop-auth/auth] I0503 10:36:55.586271 1 main.go:1] up",
    "error retrieving resource lock shop/auth: leases.coordination.k8s.io \"auth\" is forbidden",
    "failed to renew lease shop/token: timed out waiting for the condition",
    "data:\n  policy: IfNotPresent\n  auth: enabled\n  TOKEN_TTL: 15m\n  CACHE_KEY_PREFIX: shop\n  SORT_KEY: day",
    "token: cannot be renewed after its lease has ended",
    "the flag --password is required, or use --no-password here",
    "    Args:\n      --password\n    State:  Running",
    "redis-cli -a $REDIS_PASSWORD ping; mysql -p shop; curl -u admin --user-agent a:b",
    "$ kubectl get secret db -o jsonpath='{.data.a}'\nError from server (NotFound): secrets \"db\" not found",
    "    echo $DB_PASSWORD\n    exec app",
    "syncing service key=shop/cart; moving to a new write key: [routes]; TLS_KEY=/etc/NODE/peer.key",
    "vault login failed: permission denied",
    "NAME          AGE\ndb-password   5d\nauth          12d",
    "pod/glagent-6ddb6cf9cc-czthg uses hf_transfer_enabled and sk-learn-notebook",
    "Secret:&SecretVolumeSource{SecretName:db,} auth={Mode:rbac}",
    "  auth: &defaults\n    mode: rbac",
];

#[test]
fn each_kind_of_secret_goes_and_nothing_else() {
    let mut wrong = Vec::new();
    for sample in SECRETS {
        let parts = sample.split(['«', '»']).enumerate();
        let expected: String = parts
            .map(|(index, part)| if index % 2 == 1 { "REDACTED" } else { part })
            .collect();
        let input = sample.replace(['«', '»'], "");
        let results = [secrets(&input), secrets(&expected)];
        wrong.extend(
            results
                .into_iter()
                .filter(|result| *result != expected)
                .map(|result| result.into_owned()),
        );
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn what_only_looks_like_a_secret_stays() {
    let changed: Vec<_> = HARMLESS
        .iter()
        .map(|text| secrets(text))
        .filter(|text| text.contains("REDACTED"))
        .collect();
    assert_eq!(changed, [""; 0]);
}

#[test]
fn a_number_in_json_gives_way_to_valid_json() {
    assert_eq!(
        secrets(r#"{"password":123456,"n":1}"#),
        r#"{"password":null,"n":1}"#
    );
}

#[test]
fn the_next_column_stays_where_it_was() {
    assert_eq!(
        secrets("token=0123456789abcdef   Running"),
        "token=REDACTED           Running"
    );
}

proptest::proptest! {
    #[test]
    fn no_mix_of_pieces_panics_or_changes_the_line_count(
        pieces in proptest::collection::vec((0..SECRETS.len(), 0..80usize, 0..80usize), 1..6),
    ) {
        let cut = |&(sample, skip, take): &(usize, usize, usize)| SECRETS[sample].chars().skip(skip).take(take);
        let text: String = pieces.iter().flat_map(cut).collect();
        assert_eq!(secrets(&text).matches('\n').count(), text.matches('\n').count());
    }
}
