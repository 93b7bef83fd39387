"""An invented person's days, as WHOOP and Withings export them and as their APIs give them."""

import csv
import io
import random
import uuid
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import NamedTuple

# The header of the file of cycles, by the language of the export.
CYCLES = {
    "en": (
        "Cycle start time,Cycle end time,Cycle timezone,Recovery score %,Resting heart rate (bpm),"
        "Heart rate variability (ms),Skin temp (celsius),Blood oxygen %,Day Strain,Energy burned (cal),"
        "Max HR (bpm),Average HR (bpm),Sleep onset,Wake onset,Sleep performance %,Respiratory rate (rpm),"
        "Asleep duration (min),In bed duration (min),Light sleep duration (min),Deep (SWS) duration (min),"
        "REM duration (min),Awake duration (min),Sleep need (min),Sleep debt (min),Sleep efficiency %,"
        "Sleep consistency %"
    ),
    "de": (
        "Startzeit des Zyklus,Endzeit des Zyklus,Zeitzone des Zyklus,Erholungswert %,"
        "Ruheherzfrequenz (Schläge pro Minute),Herzfrequenzvariabilität (ms),Hauttemperatur (Celsius),"
        "Blutsauerstoff %,Tagesbelastung,Verbrannte Energie (cal),Max HF (Schläge pro Minute),"
        "Durchschnittliche HF (Schläge pro Minute),Beginn des Schlafs,Beginn des Aufwachens,Schlafleistung %,"
        "Atemfrequenz (Atemzüge/Min.),Schlafdauer (Min.),Dauer im Bett (Min.),Dauer des Leichtschlafs (Min.),"
        "Dauer des Tiefschlafs (Min.),Dauer des REM-Schlafs (Min.),Dauer des Aufwachens (Min.),"
        "Schlafbedarf (Min.),Schlafdefizit (Min.),Schlafeffizienz %,Schlafbeständigkeit %"
    ),
    "es": (
        "Hora de inicio del ciclo,Hora de finalización del ciclo,Zona horaria del ciclo,"
        "Puntuación de recuperación (%),Frecuencia cardíaca en reposo (lpm),"
        "Variabilidad de la frecuencia cardíaca (ms),Temp. cutánea (grados centígrados),Oxígeno en sangre %,"
        "Esfuerzo del día,Energía quemada (cal),FC máx. (lpm),FC promedio (lpm),Inicio del sueño,"
        "Inicio de la vigilia,Calificación del sueño (%),Frecuencia respiratoria (rpm),"
        "Duración del sueño (min),Tiempo en la cama (min),Duración de sueño ligero (min),"
        "Duración de sueño profundo (SWS) (min),Duración de sueño REM (min),Tempo despierto/a (min),"
        "Sueño necesario (min),Deuda de sueño (min),Eficiencia del sueño %,Regularidad del sueño %"
    ),
    "fr": (
        "Heure de début du cycle,Heure de fin du cycle,Fuseau horaire du cycle,Score de récupération %,"
        "Fréquence cardiaque au repos (bpm),Variabilité de la fréquence cardiaque (ms),"
        "Température cutanée (Celsius),Niveau d'oxygène %,Effort du jour,Dépense énergétique (cal.),"
        "FC max. (bpm),FC moyenne (bpm),Premiers signes de sommeil,Premiers signes de réveil,"
        "Performance Sommeil %,Fréquence respiratoire (tr/min),Durée du sommeil (min),"
        "Temps passé au lit (min),Durée du sommeil léger (min),Durée du sommeil profond (min),"
        "Durée du sommeil paradoxal (min),Temps d'éveil (min),Besoins en sommeil (min),"
        "Dette de sommeil (min),Efficacité du sommeil %,Régularité du sommeil %"
    ).replace(" %", "\xa0%"),
    "pt": (
        "Hora de início do ciclo,Hora de fim do ciclo,Fuso horário do ciclo,Pontuação de recuperação %,"
        "Frequência cardíaca em repouso (bpm),Variabilidade da frequência cardíaca (ms),"
        "Temp. da pele (celsius),% de oxigênio no sangue,Esforço diário,Energia queimada (cal),FC máx. (bpm),"
        "FC média (bpm),Início do sono,Início da vigília,Desempenho do sono %,Frequência respiratória (rpm),"
        "Duração do sono (min),Duração na cama (min),Duração do sono leve (min),"
        "Duração profundo (Sono) (min),Duração REM (min),Duração de vigília (min),Necessidade de sono (min),"
        "Débito de sono (min),Eficácia do sono %,Consistência do sono %"
    ),
}
WORKOUTS = (
    "Workout start time,Workout end time,Duration (min),Activity name,Activity Strain,Energy burned (cal),"
    "Max HR (bpm),Average HR (bpm),HR Zone 1 %,HR Zone 2 %,HR Zone 3 %,HR Zone 4 %,HR Zone 5 %,GPS enabled"
)
QUESTIONS = (
    "Have any caffeine?",
    "Have any alcoholic drinks?",
    "Read in bed?",
    "Eat late?",
    "Travel on a plane?",
)
ZONE = timezone(timedelta(hours=1))
MINUTE = timedelta(minutes=1)


class Workout(NamedTuple):
    """A workout with its place in the day."""

    began: datetime
    ended: datetime
    name: str
    minutes: int
    hard_percent: int  # in zone 4


@dataclass
class Night:
    """A night's sleep, and the day that follows it."""

    day: date
    recovery: int = 50
    hrv: int = 60
    asleep: int = 480
    strain: float = 9.0
    workouts: list = field(default_factory=list)  # each a name, its minutes, and the percentage in zone 4
    weight: float | None = None
    wakes: time = time(7, 0, 21)
    zone: timezone = ZONE
    said_yes: tuple = ()  # to these questions

    @property
    def woke(self):
        return datetime.combine(self.day, self.wakes, self.zone)

    @property
    def start(self):
        return self.woke - (self.asleep + 30) * MINUTE

    @property
    def sessions(self):
        """Places the day's workouts three hours apart."""
        sessions = []
        for number, (name, minutes, hard_percent) in enumerate(self.workouts[:3], 1):
            began = self.woke + timedelta(hours=3 * number)
            sessions.append(Workout(began, began + minutes * MINUTE, name, minutes, hard_percent))
        return sessions

    @property
    def resting_heart_rate(self):
        return 80 - self.hrv // 3

    @property
    def utc_offset(self):
        offset = f"{self.woke:%z}"
        return f"{offset[:3]}:{offset[3:]}"


def steady(last, count, **values):
    """Lists nights that are all alike, up to the day `last`."""
    return [Night(last - timedelta(days=back), **values) for back in reversed(range(count))]


def lively(last, count, seed=1):
    """Lists nights that vary as a real person's do, up to the day `last`."""
    chance = random.Random(seed)
    nights = steady(last, count)
    for number, night in enumerate(nights):
        rest = chance.gauss(0, 1)
        night.asleep = round(425 + 45 * rest)
        night.hrv = round(62 + 5 * rest + chance.gauss(0, 6))
        night.recovery = min(max(round(60 + 14 * rest + chance.gauss(0, 15)), 2), 99)
        sport = chance.choice([None, None, "Running", "Running", "Walking", "Weightlifting"])
        if sport:
            night.workouts = [(sport, chance.randrange(25, 70), chance.randrange(30))]
            night.strain = round(chance.uniform(10, 17), 1)
        else:
            night.strain = round(chance.uniform(4, 10), 1)
        if chance.random() < 0.7:
            night.weight = round(76 - number % 400 / 100 + chance.gauss(0, 0.3), 2)
        night.wakes = time(chance.choice([6, 7]), chance.randrange(60), chance.randrange(1, 60))
    return nights


def _local(moment):
    return moment and f"{moment:%Y-%m-%d %H:%M:%S}"


def _cycles(nights):
    """Lists the nights newest first, each with the end of its cycle. The newest has not ended."""
    ends = [*(night.start for night in nights[1:]), None]
    return list(zip(nights, ends, strict=True))[::-1]


def _score_cells(night):
    return [night.recovery, night.resting_heart_rate, night.hrv, 33.9, 96.5, night.strain, 2300, 170, 70]


def _sleep_cells(night):
    minutes = [night.asleep, night.asleep + 30, night.asleep - 200, 90, 110, 30, 470, 12]
    return [_local(night.start), _local(night.woke), 85, 15.2, *minutes, 93, 75]


def _workout_cells(workout):
    times = [_local(workout.began), _local(workout.ended), workout.minutes]
    zones = [10, 20, 30, workout.hard_percent, 0]
    return [*times, workout.name, 8.5, 400.0, 170, 140, *zones, "false"]


def whoop_tables(nights, language="en"):
    """Gives the rows of each file of a WHOOP export, by its name."""
    header = CYCLES[language].split(",")
    cycle_header = header[:3]
    cycles = [header]
    sleeps = [[*cycle_header, *header[12:], "Nap"]]
    workouts = [[*cycle_header, *WORKOUTS.split(",")]]
    answers = [[*cycle_header, "Question text", "Answered yes", "Notes"]]
    for night, end in _cycles(nights):
        cycle = [_local(night.start), _local(end), f"UTC{night.utc_offset}"]
        cycles.append([*cycle, *_score_cells(night), *_sleep_cells(night)])
        sleeps.append([*cycle, *_sleep_cells(night), "false"])
        workouts += [[*cycle, *_workout_cells(workout)] for workout in night.sessions]
        answers += [[*cycle, question, str(question in night.said_yes).lower(), ""] for question in QUESTIONS]
    return {
        "physiological_cycles.csv": cycles,
        "sleeps.csv": sleeps,
        "workouts.csv": workouts,
        "journal_entries.csv": answers,
    }


def weighings(nights):
    return [(night.woke + 10 * MINUTE, night.weight) for night in reversed(nights) if night.weight]


def withings_tables(nights):
    weights = [[_local(at), kg, round(kg / 5, 1), ""] for at, kg in weighings(nights)]
    pressures = [
        [_local(at + MINUTE), 60 + at.second % 9, 112 + at.minute % 17, 72 + at.minute % 9, ""]
        for at, _ in weighings(nights)[::3]
    ]
    return {
        "weight.csv": [["Date", "Weight (kg)", "Fat mass (kg)", "Comments"], *weights],
        "bp.csv": [["Date", "Heart rate", "Systolic", "Diastolic", "Comments"], *pressures],
    }


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def write_tables(folder, tables, separator=",", encoding="utf-8"):
    folder.mkdir(exist_ok=True)
    for name, rows in tables.items():
        (folder / name).write_bytes(as_csv(rows, separator).encode(encoding))
    return folder


def write_exports(folder, nights):
    return write_tables(folder, whoop_tables(nights) | withings_tables(nights))


def _utc(moment):
    return moment and f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}.774Z"


def _uuid(night, name):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{night.day} {name}"))


def _period(night, record_id, start, end, score):
    record = {"id": record_id, "user_id": 1, "start": _utc(start)}
    if end:
        record["end"] = _utc(end)
    return record | {"timezone_offset": night.utc_offset, "score_state": "SCORED", "score": score}


def _effort(strain):
    return {"strain": strain, "kilojoule": 9623.7, "average_heart_rate": 70, "max_heart_rate": 170}


def _sleep_record(night):
    stages = {
        "light_sleep": night.asleep - 200,
        "slow_wave_sleep": 90,
        "rem_sleep": 110,
        "awake": 30,
        "in_bed": night.asleep + 30,
    }
    summary = {f"total_{name}_time_milli": minutes * 60_000 + 3000 for name, minutes in stages.items()}
    record = _period(night, _uuid(night, "sleep"), night.start, night.woke, {"stage_summary": summary})
    return record | {"nap": False}


def _recovery_record(night):
    score = {
        "recovery_score": night.recovery,
        "resting_heart_rate": night.resting_heart_rate,
        "hrv_rmssd_milli": night.hrv + 0.02,
    }
    return {
        "cycle_id": night.day.toordinal(),
        "created_at": _utc(night.woke),
        "score_state": "SCORED",
        "score": score,
    }


def _workout_record(night, workout):
    zones = {"zone_four_milli": workout.hard_percent * workout.minutes * 600, "zone_five_milli": 0}
    score = _effort(8.5) | {"zone_durations": zones}
    record = _period(night, _uuid(night, workout.began), workout.began, workout.ended, score)
    return record | {"sport_name": workout.name.lower()}


def whoop_records(nights):
    """Gives the API's records by their path, newest first. They are finer than the export's."""
    records = {"cycle": [], "activity/sleep": [], "recovery": [], "activity/workout": []}
    for night, end in _cycles(nights):
        effort = _effort(night.strain + 0.013)
        records["cycle"].append(_period(night, night.day.toordinal(), night.start, end, effort))
        records["activity/sleep"].append(_sleep_record(night))
        records["recovery"].append(_recovery_record(night))
        records["activity/workout"] += [_workout_record(night, workout) for workout in night.sessions]
    return records


def withings_groups(nights):
    return [
        {
            "grpid": int(at.timestamp()) * 3,
            "attrib": 0,
            "category": 1,
            "date": int(at.timestamp()),
            "modified": int(at.timestamp()),
            "measures": [{"type": 1, "value": round(kg * 1000), "unit": -3}],
        }
        for at, kg in weighings(nights)
    ]


def counts(profile):
    """Counts the rows of each table that the exports fill."""
    tables = (
        "cycles",
        "sleep",
        "recovery",
        "workout",
        "cycle_answers",
        "withings_weight",
        "withings_heart_rate",
    )
    return [profile.column(f"SELECT count(*) FROM {table}")[0] for table in tables]
