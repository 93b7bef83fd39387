from datetime import timedelta

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from assistant.base.clock import date_text, now
from assistant.base.errors import StorageError
from assistant.core.nudges.situation import workday_of
from assistant.features.health.service import Health
from assistant.features.health.sync import accounts
from tests.support.bodies import lively, whoop_records, write_exports
from tests.support.health_apis import CLIENT, Whoop
from tests.support.lab_reports import write_pdf

NIGHTS = lively(workday_of(now().astimezone()), 40)


def open_health(user):
    user.shell.open_page("health")
    return user.enter(user.shell.main_window)


def dialog_of(user, window):
    return user.enter(user.wait(lambda: [it for it in window.findChildren(QDialog) if it.isVisible()])[0])


def test_an_export_fills_the_page_with_the_plan_and_the_charts(profile, user, tmp_path):
    window = open_health(user)
    user.sees("Know your body")
    window.importing.take([write_exports(tmp_path / "exports", NIGHTS)])
    user.wait(lambda: user.find("Recovery").accessibleDescription() == f"{NIGHTS[-1].recovery}%")
    chart = user.find("Recovery over time")
    assert chart.text_at(chart.width()).endswith(f": {NIGHTS[-1].recovery}%")
    user.wait(lambda: profile.sql("SELECT 1 FROM recommendations WHERE shown_at IS NOT NULL"))
    user.do(user.core.settings.set(user.core.settings.find("health.units"), "imperial"))
    user.sees("lb on average")
    user.press("Ctrl+Tab")
    user.sees("Sleeping over")
    user.sees("What your recovery goes with")
    assert "not scored" not in user.text_on_screen()
    user.shell.open_page("today")
    user.wait(lambda: user.find("Recovery").accessibleDescription() == f"{NIGHTS[-1].recovery}%")


def test_a_bar_opens_its_day_with_each_figure_beside_the_usual(user, tmp_path):
    window = open_health(user)
    window.importing.take([write_exports(tmp_path / "exports", NIGHTS)])
    user.find("Skin temperature over time")
    chart = user.find("Sleep over time")
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=QPoint(chart.width() - 1, 50))
    last_day = workday_of(now().astimezone())
    for text in (date_text(last_day), "Deep sleep", "Blood oxygen", "usually"):
        user.sees(text)
    user.find("Sleep stages")
    user.press("Alt+Left")
    user.sees(date_text(last_day - timedelta(days=1)))
    user.click("Back to the trends")
    user.find("Workouts over time")


def test_a_lab_report_is_previewed_corrected_saved_and_deleted(profile, user, tmp_path):
    window, pdf = open_health(user), write_pdf(tmp_path / "report.pdf", above=["Collected: 03/04/2026"])
    user.click("Lab reports")
    window.importing.take([pdf])
    dialog_of(user, window)
    user.press("Escape")
    user.sees("Nothing was saved.")
    window.importing.take([pdf])
    dialog_of(user, window)
    user.find("Save WBC").click()
    user.fill("Date of the sample", "3/4/26")
    user.click("Save 8 results")
    user.sees("Type it with the year first")
    user.fill("Date of the sample", "2026-04-03")
    user.press("Ctrl+Return")
    for text in ("8 added", "Heart and blood fats", "162 mg/dL", "<100", "carry it to the tissues"):
        user.sees(text)
    assert (
        user.find("Report").currentText() == "3 April 2026 · 8 results"
        and "High" not in user.text_on_screen()
    )
    user.click("Delete this report")
    user.click("Delete")
    user.sees("Your lab reports")
    assert not profile.holds("Hepatitis")


def test_an_account_is_connected_by_pasting_and_asks_when_it_is_refused(user, monkeypatch, request):
    async def browser(address):
        opened.append(address)

    api, opened = Whoop(), []
    request.addfinalizer(api.close)
    api.records = whoop_records(NIGHTS)
    monkeypatch.setattr(accounts, "open_with_default_app", browser)
    user.do(user.core.settings.set(user.core.settings.find("health.whoop_address"), api.origin))
    settings = user.open_settings("Health")
    user.click("Connect WHOOP")
    dialog_of(user, settings)
    for name, text in zip(
        ("Client ID", "Client secret", "Redirect address"),
        (*CLIENT.values(), "https://example.org/"),
        strict=True,
    ):
        user.fill(name, text)
    user.click("Sign in with the browser")
    QApplication.clipboard().setText(api.consent(user.wait(lambda: opened)[0]))
    user.find("Address").paste()
    user.sees("Synced today")
    api.access = api.refresh = "revoked"
    user.click("Sync WHOOP now")
    user.sees("Paused.")
    user.find("Reconnect WHOOP")
    open_health(user)
    user.sees("WHOOP: Paused.")


def test_a_failure_to_read_stays_on_the_page(user, monkeypatch):
    async def unreadable():
        raise StorageError("The disk cannot be read.")

    monkeypatch.setattr((health := user.core.service(Health)).coach, "standing", unreadable)
    open_health(user)
    user.do(health.account_problems())  # it ends after the page's own
    user.sees("The disk cannot be read.")
