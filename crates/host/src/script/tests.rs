use lifescope_script::ScriptStart;

use super::*;
use crate::link::{decode, encode};

#[test]
fn a_script_that_prints_without_end_takes_little_memory() {
    let source = "for line = 1, 200000 do print(line, 'é') end".to_owned();
    let mut handle = ScriptHandle::new(Threading::OwnThread, ScriptRequest { start: ScriptStart::default(), source });
    let mut news = ScriptNews::default();
    while news.ending.is_none() {
        news.add(handle.take_news());
    }
    assert!(news.printed.len() < 50_000 && news.printed.ends_with("199999\té\n200000\té\n"));
}

#[test]
fn in_a_worker_a_question_is_asked_again_once_it_has_its_answer() {
    let request = ScriptRequest { start: ScriptStart::default(), source: String::new() };
    let mut served = ServedScript::new(&encode(&request)).unwrap();
    let number = lifescope_script::function_names().position(|name| name == "getstring").unwrap();
    let mut asked = None;
    let reply = served.call(number, r#"["Who?"]"#, |message| asked = decode::<ScriptNews>(message).unwrap().question);
    assert_eq!((&reply[..], &asked.unwrap().prompt[..]), ("", "Who?"));

    served.take_answer(&encode(&Some("Me")));
    assert_eq!(served.call(number, r#"["Who?"]"#, |_| panic!("there is no news")), r#"return true,"Me""#);
    assert!(decode::<ScriptNews>(&served.end("")).unwrap().ending.unwrap().is_ok());
}
