use crate::rule::{Rule, RuleResolver};

#[test]
fn a_sign_that_is_part_of_a_name_is_not_ignored() {
    let names = ["Conway+++", "Conway---", "Wireworld++", "Life-", "-Seeds", "Maze*", "Rule -+30", "Life#"];
    for name in names.into_iter().chain(["Conway++History", "Conway--Super"]) {
        let message = name.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(".rule"), "{message}");
    }
    assert_eq!("Conway++".parse::<Rule>().unwrap().to_string(), "B3/S234c");
    let own =
        RuleResolver::default().with_text("@RULE Conway++\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none");
    assert_eq!(own.resolve("Conway++").unwrap().states().count(), 3);
}

#[test]
fn punctuation_between_words_and_around_a_name_is_ignored() {
    let cases = [
        ("Conway’s_Life", "B3/S23"),
        ("\"game-of-life\".", "B3/S23"),
        ("day&night", "B3678/S34678"),
        ("3/4 Life", "B34/S34"),
        ("Belousov – Zhabotinsky", "23/23/8"),
        ("High-Life-History", "B36/S23History"),
    ];
    for (name, notation) in cases {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), notation);
    }
}

#[test]
fn a_name_with_two_meanings_says_which_it_took_and_how_to_get_the_other() {
    let cases = [
        ("bugs", "R5,C0,M1,S34..58,B34..45,NM", "B3567/S15678"),
        ("Gnarl:T40,40", "R1,C0,M1,S1..1,B1..1,NM", "B1/S1"),
        ("MAJORITY", "R4,C0,M1,S41..81,B41..81,NM", "B45678/S5678"),
    ];
    for (name, taken, other) in cases {
        let rule: Rule = name.parse().unwrap();
        let [warning] = &rule.warnings()[..] else { panic!("{name} has no single warning") };
        assert!(rule.to_string().starts_with(taken) && warning.contains(taken) && warning.contains(other), "{warning}");
        let spelled: Rule = rule.to_string().parse().unwrap();
        assert!(spelled == rule && spelled.warnings().is_empty());
    }
    assert!("Bosco's Rule".parse::<Rule>().unwrap().warnings().is_empty());
}
