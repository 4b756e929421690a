use super::RandomAction;
use crate::rules::RuleAction;
use crate::tests::driver::*;

#[test]
fn random_fill_follows_its_density_and_seed() {
    let mut driver = TestDriver::open("x = 0, y = 0, rule = B3/S23:P50,40\n!");
    driver.click("Random");
    driver.click("Density");
    driver.click("Fill");
    let first = driver.cells();
    assert!((900..1100).contains(&first.len()));
    driver.click("Fill");
    assert_eq!(driver.cells(), first);
    driver.click("New seed");
    assert_ne!(driver.cells(), first);
}

#[test]
fn a_wide_rule_is_tried_on_a_soup_that_it_lives_in() {
    for rule in ["Bugs R6", "Soldier Bugs", "Suicidal Bugs", "Majorly"] {
        let mut driver = TestDriver::open(GLIDER);
        driver.act(RuleAction::Set(rule.parse().unwrap()));
        driver.act(RandomAction::TryRule);
        driver.until("it has run", |driver| driver.universe().generation() >= 12);
        assert!(driver.universe().population() != 0, "{rule}");
    }
}
