"""Neither spare guards nor failing allocations make a program differ from its native build."""


def test_guarding_everything_changes_nothing(trial, monkeypatch):
    monkeypatch.setenv("DETHROW_GUARD_EVERYTHING", "1")
    trial.assert_same_behaviour()


def test_failing_allocations_leak_only_as_they_do_natively(trial, monkeypatch):
    monkeypatch.setenv("SWEEP_POINTS", "100")
    assert any(line.startswith("sweep of all scenarios") for line in trial.assert_same_behaviour())
