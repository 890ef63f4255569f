import re

import pytest
from playwright.sync_api import expect

from detcore import samples
from tests.browser.labs import expect_status, live_lab, output, set_field, settled

CLASSES_ASKED = {
    "vehicles": {"car", "motorcycle", "tuk-tuk", "bus", "truck"},
    "people": {"person"},
    "cars": {"car"},
    "motorcycles": {"motorcycle"},
}
TOUCH = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


def button(lab, name):
    return lab.get_by_role("button", name=re.compile(f"^{name}( \\(|$)"))


def press(lab, name):
    button(lab, name).press("Enter")
    settled(lab)


def street_of(lab):
    return re.search(r"(street-[\w-]+)\.webp", lab.locator("image").get_attribute("href"))[1]


def untimed(open_page, game, **options):
    lab = live_lab(open_page(f"games/{game}.html", "file", **options), game)
    return set_field(lab, "timer", False)


def test_count_race_is_scored_against_the_answer_key(open_page):
    lab = untimed(open_page, "count-race")
    view, streets = lab.locator(".lab-view"), []
    press(lab, "Next")
    for number in range(1, 6):
        streets.append(street_of(lab))
        key = samples.answer_key(streets[-1])
        asked = CLASSES_ASKED[re.search(r"How many (\w+)", view.text_content())[1]]
        true_count = sum(name in asked for name in key.take(~key.crowd).names)
        set_field(lab, "guess", 99 if number == 2 else true_count)
        press(lab, "Next")
        expect(view).to_contain_text(f"Answer key: {true_count}.")
        expect(view).to_contain_text("You: 99 (+0)" if number == 2 else f"You: {true_count} (+3)")
        press(lab, "Next")
    expect(output(lab, "you")).to_have_text("12")
    expect(lab.locator("tbody tr")).to_have_count(5)
    press(lab, "Next")
    expect(output(lab, "round")).to_have_text("1 / 5")
    expect(output(lab, "you")).to_have_text("0")
    assert street_of(lab) not in streets


def test_a_typed_count_replaces_the_zero(open_page):
    lab = untimed(open_page, "count-race", **TOUCH)
    press(lab, "Next")
    lab.get_by_label("Your count").tap(position={"x": 9, "y": 15})
    lab.page.keyboard.type("8")
    press(lab, "Next")
    assert "You: 8 (" in lab.locator(".lab-view").text_content()


def test_count_race_reveals_when_time_is_up(open_page):
    lab = live_lab(open_page("th/games/count-race.html", "file"), "count-race")
    press(lab, "ต่อไป")
    expect(lab.locator(".lab-view")).to_contain_text("เฉลย:", timeout=60_000)


def test_fewest_pixels_rewards_early_right_answers(open_page):
    lab = untimed(open_page, "fewest-pixels")
    press(lab, "Start a game")
    truths = []
    for _ in range(5):
        press(lab, "Sharper")
        press(lab, "car")
        truths.append(re.search(r"Answer key: (.+?)\.", lab.text_content())[1])
        press(lab, "Next")
    expect(output(lab, "you")).to_have_text(str(7 * truths.count("car")))
    assert int(output(lab, "machine").text_content()) > 0
    expect(lab.locator("tbody tr")).to_have_count(5)


@pytest.mark.parametrize("folder", ["", "th/"])
@pytest.mark.parametrize(("game", "start"), [("count-race", "next"), ("fewest-pixels", "start")])
def test_all_of_a_round_is_on_a_phones_screen_while_its_clock_runs(open_page, folder, game, start):
    lab = live_lab(open_page(f"{folder}games/{game}.html", "file", **TOUCH), game)
    lab.page.evaluate("scrollTo(0, 0)")
    lab.locator(f"[name={start}]").tap()
    lab.locator("template[data-after]").wait_for(state="attached")
    settled(lab)
    header = lab.page.locator("header").bounding_box()["height"]
    parts = lab.locator("[data-announce], .fig-picture, .lab-view button, [data-place=below]")
    boxes = parts.evaluate_all("(all) => all.map((part) => part.getBoundingClientRect().toJSON())")
    assert len(boxes) >= 3
    assert all(header <= box["top"] and box["bottom"] <= 720 for box in boxes)


def test_a_double_tap_on_next_does_not_press_what_comes_in_its_place(open_page):
    lab = untimed(open_page, "fewest-pixels", **TOUCH)
    press(lab, "Start a game")
    press(lab, "car")
    # In the page, so that a slow machine cannot stretch the time between the two taps.
    lab.evaluate("""async (lab) => {
      const tap = (detail) => new MouseEvent("click", { bubbles: true, detail });
      const [first, second] = [tap(1), tap(2)];
      lab.querySelector(".lab-view button").dispatchEvent(first);
      while (!lab.querySelector(".game-answers")) await new Promise(requestAnimationFrame);
      lab.querySelector(".game-answers :last-child").dispatchEvent(second);
    }""")
    expect(output(settled(lab), "round")).to_have_text("2 / 5")
    assert "Points if right: 8." in lab.text_content()


def test_a_game_carries_on_after_stop(open_page):
    lab = untimed(open_page, "fewest-pixels")
    button(lab, "Start a game").press("Enter")
    button(lab, "Stop").press("Enter")
    expect_status(settled(lab), "Stopped.")
    while button(lab, "car").count():
        press(lab, "car")
        press(lab, "Next")
    round_number = output(lab, "round").text_content()
    press(lab, "Carry on")
    expect(button(lab, "car")).to_be_visible()
    expect(output(lab, "round")).to_have_text(round_number)
