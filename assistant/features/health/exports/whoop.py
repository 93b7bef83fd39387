"""WHOOP's four files. Names are in English, German, Spanish, French and Portuguese."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from assistant.base.errors import InvalidInput
from assistant.features.health.exports.columns import Column, Form, Layout
from assistant.features.health.exports.rows import BadRow
from assistant.features.health.records import KJ_PER_KCAL, MILLI_PER_MINUTE, ZONES, Record, RecordKind

Values = dict[str, Any]
Records = Iterator[tuple[RecordKind, Record]]


def _minutes(key: str, names: str) -> Column:
    return Column(f"{key}_milli", names, high=2880, factor=MILLI_PER_MINUTE)


# fmt: off
_CYCLE = (
    Column("cycle_start", "Cycle start time|Startzeit des Zyklus|Hora de inicio del ciclo|Heure de début du cycle|Hora de início do ciclo", "time"),
    Column("cycle_end", "Cycle end time|Endzeit des Zyklus|Hora de finalización del ciclo|Heure de fin du cycle|Hora de fim do ciclo", "time"),
    Column("zone", "Cycle timezone|Zeitzone des Zyklus|Zona horaria del ciclo|Fuseau horaire du cycle|Fuso horário do ciclo", "zone"),
)
_EFFORT = (
    Column("kilojoule", "Energy burned (cal)|Energy burned (kcal)|Verbrannte Energie (cal)|Energía quemada (cal)|Dépense énergétique (cal.)|Energia queimada (cal)", high=30_000, factor=KJ_PER_KCAL),
    Column("max_heart_rate", "Max HR (bpm)|Max HF (Schläge pro Minute)|FC máx. (lpm)|FC max. (bpm)|FC máx. (bpm)", low=20, high=260),
    Column("average_heart_rate", "Average HR (bpm)|Durchschnittliche HF (Schläge pro Minute)|FC promedio (lpm)|FC moyenne (bpm)|FC média (bpm)", low=20, high=260),
)
_DAY = (*_EFFORT, Column("strain", "Day Strain|Tagesbelastung|Esfuerzo del día|Effort du jour|Esforço diário", high=21))
_RECOVERY = (
    Column("recovery_score", "Recovery score %|Erholungswert %|Puntuación de recuperación (%)|Score de récupération %|Pontuação de recuperação %", high=100),
    Column("resting_heart_rate", "Resting heart rate (bpm)|Ruheherzfrequenz (Schläge pro Minute)|Frecuencia cardíaca en reposo (lpm)|Fréquence cardiaque au repos (bpm)|Frequência cardíaca em repouso (bpm)", low=20, high=220),
    Column("hrv_rmssd_milli", "Heart rate variability (ms)|Herzfrequenzvariabilität (ms)|Variabilidad de la frecuencia cardíaca (ms)|Variabilité de la fréquence cardiaque (ms)|Variabilidade da frequência cardíaca (ms)", low=1, high=900),
    Column("skin_temp_celsius", "Skin temp (celsius)|Hauttemperatur (Celsius)|Temp. cutánea (grados centígrados)|Température cutanée (Celsius)|Temp. da pele (celsius)", low=10, high=50),
    Column("spo2_percentage", "Blood oxygen %|Blutsauerstoff %|Oxígeno en sangre %|Niveau d'oxygène %|% de oxigênio no sangue", low=40, high=100),
)
_ASLEEP = (
    Column("onset", "Sleep onset|Beginn des Schlafs|Inicio del sueño|Premiers signes de sommeil|Início do sono", "time"),
    Column("woke", "Wake onset|Beginn des Aufwachens|Inicio de la vigilia|Premiers signes de réveil|Início da vigília", "time"),
)
_SLEEP = (
    Column("sleep_performance_percentage", "Sleep performance %|Schlafleistung %|Calificación del sueño (%)|Performance Sommeil %|Desempenho do sono %", high=100),
    Column("sleep_efficiency_percentage", "Sleep efficiency %|Schlafeffizienz %|Eficiencia del sueño %|Efficacité du sommeil %|Eficácia do sono %", high=100),
    Column("sleep_consistency_percentage", "Sleep consistency %|Schlafbeständigkeit %|Regularidad del sueño %|Régularité du sommeil %|Consistência do sono %", high=100),
    Column("respiratory_rate", "Respiratory rate (rpm)|Atemfrequenz (Atemzüge/Min.)|Frecuencia respiratoria (rpm)|Fréquence respiratoire (tr/min)|Frequência respiratória (rpm)", low=2, high=80),
    _minutes("total_asleep_time", "Asleep duration (min)|Schlafdauer (Min.)|Duración del sueño (min)|Durée du sommeil (min)|Duração do sono (min)"),
    _minutes("total_in_bed_time", "In bed duration (min)|Dauer im Bett (Min.)|Tiempo en la cama (min)|Temps passé au lit (min)|Duração na cama (min)"),
    _minutes("total_light_sleep_time", "Light sleep duration (min)|Dauer des Leichtschlafs (Min.)|Duración de sueño ligero (min)|Durée du sommeil léger (min)|Duração do sono leve (min)"),
    _minutes("total_slow_wave_sleep_time", "Deep (SWS) duration (min)|Dauer des Tiefschlafs (Min.)|Duración de sueño profundo (SWS) (min)|Durée du sommeil profond (min)|Duração profundo (Sono) (min)"),
    _minutes("total_rem_sleep_time", "REM duration (min)|Dauer des REM-Schlafs (Min.)|Duración de sueño REM (min)|Durée du sommeil paradoxal (min)|Duração REM (min)"),
    _minutes("total_awake_time", "Awake duration (min)|Dauer des Aufwachens (Min.)|Tempo despierto/a (min)|Tiempo despierto/a (min)|Temps d'éveil (min)|Duração de vigília (min)"),
    _minutes("sleep_need", "Sleep need (min)|Schlafbedarf (Min.)|Sueño necesario (min)|Besoins en sommeil (min)|Necessidade de sono (min)"),
    _minutes("sleep_debt", "Sleep debt (min)|Schlafdefizit (Min.)|Deuda de sueño (min)|Dette de sommeil (min)|Débito de sono (min)"),
)
_NAP = Column("nap", "Nap|Nickerchen|Siesta|Sieste|Sesta|Cochilo|Soneca", "truth")
_TRAINING = (
    Column("began", "Workout start time|Startzeit des Trainings|Hora de inicio del entrenamiento|Heure de début de l'entraînement|Hora de início do treino", "time"),
    Column("ended", "Workout end time|Endzeit des Trainings|Hora de finalización del entrenamiento|Heure de fin de l'entraînement|Hora de fim do treino", "time"),
    *(Column(key, f"HR Zone {n} %|HF-Zone {n} %|Zona FC {n} %|Zona de FC {n} %|Zone FC {n} %|Zona {n} de FC %", high=100) for n, key in enumerate(ZONES, 1)),
)
_WORKOUT = (
    *_EFFORT,
    Column("sport_name", "Activity name|Name der Aktivität|Nombre de la actividad|Nom de l'activité|Nome da atividade", "text"),
    Column(
        "strain",
        "Activity Strain|Aktivitätsbelastung|Esfuerzo de actividad|Esfuerzo de la actividad"
        "|Effort activité|Effort de l'activité|Esforço da atividade",
        high=21,
    ),
    Column("distance_meter", "Distance (meters)|Distanz (Meter)|Entfernung (Meter)|Distancia (metros)|Distance (mètres)", high=2_000_000),
    Column("altitude_gain_meter", "Altitude gain (meters)", high=50_000),
    Column("altitude_change_meter", "Altitude change (meters)", low=-50_000, high=50_000),
    Column("used_gps", "GPS enabled|GPS aktiviert|GPS habilitado|GPS activé|GPS ativado", "truth"),
)
_ANSWER = (
    Column("question", "Question text|Fragetext|Texto de la pregunta|Texte de la question|Texto da pergunta|Texto de pergunta", "text"),
    Column("answered_yes", "Answered yes|Beantwortet mit Ja|Respondió sí|A répondu oui|Respondeu sim", "truth"),
    Column("notes", "Notes|Anmerkungen|Notas|Remarques", "text"),
)
# fmt: on
LONGEST_NAP = timedelta(hours=3)


def _of(values: Values, columns: Sequence[Column]) -> Values:
    return {each.key: values.get(each.key) for each in columns}


def _time(values: Values, key: str) -> datetime | None:
    """On the cycle's clock, or with no zone given, on this machine's."""
    time: datetime | None = values.get(key)
    if time and time.tzinfo is None and values.get("zone"):
        return time.replace(tzinfo=values["zone"])
    return time and time.astimezone(values.get("zone") or time.tzinfo)


def _span(
    values: Values, start: str, end: str, *, may_be_open: bool = False
) -> tuple[datetime, datetime | None]:
    first, last = _time(values, start), _time(values, end)
    if first is None or not (last or may_be_open):
        raise BadRow(f"It has no {'end' if first else 'start'} time.")
    if last and last < first:
        raise BadRow("It ends before it starts.")
    return first, last


def _sleep(where: str, values: Values, *, counts: bool = True) -> Record:
    start, end = _span(values, "onset", "woke")
    cycle_start, is_nap = _time(values, "cycle_start"), values.get("nap")
    if is_nap is None:  # a cycle begins with its night
        is_nap = counts and bool(cycle_start and start - cycle_start > LONGEST_NAP)
    measured = {
        key: round(it) if it and key.endswith("milli") else it for key, it in _of(values, _SLEEP).items()
    }
    return Record(
        where, start, measured | {"end": end, "nap": is_nap}, cycle_start=cycle_start, counts=counts
    )


def _cycles(where: str, values: Values, _: Layout) -> Records:
    start, end = _span(values, "cycle_start", "cycle_end", may_be_open=True)
    yield RecordKind.CYCLE, Record(where, start, _of(values, _DAY) | {"end": end})
    if values.get("woke") or values.get("total_asleep_time_milli"):
        values = values | {"onset": values.get("onset") or values["cycle_start"]}
        yield RecordKind.SLEEP, _sleep(where, values, counts=False)
    if any(each is not None for each in _of(values, _RECOVERY).values()):
        yield RecordKind.RECOVERY, Record(where, start, _of(values, _RECOVERY), counts=False)


def _sleeps(where: str, values: Values, _: Layout) -> Records:
    yield RecordKind.SLEEP, _sleep(where, values)


def _workouts(where: str, values: Values, _: Layout) -> Records:
    start, end = _span(values, "began", "ended")
    minutes = round(((end or start) - start) / timedelta(minutes=1))
    zones = {key: values.get(key) and round(values[key] * minutes / 100, 2) for key in ZONES}
    measured = _of(values, _WORKOUT) | zones | {"end": end}
    yield RecordKind.WORKOUT, Record(where, start, measured, cycle_start=_time(values, "cycle_start"))


def _answers(where: str, values: Values, _: Layout) -> Records:
    if not values["question"]:
        raise BadRow("It has no question.")
    start, _end = _span(values, "cycle_start", "", may_be_open=True)
    yield RecordKind.ANSWER, Record(where, start, _of(values, _ANSWER))


def _unknown(where: str, values: Values, _: Layout) -> Records:
    raise InvalidInput(
        "It is from WHOOP, but its columns are not known here. Export it with WHOOP's app set to English."
    )


_DAILY = (*_CYCLE, *_DAY, *_RECOVERY, *_ASLEEP, *_SLEEP)
FORMS = (
    Form(
        "WHOOP",
        (*_CYCLE, *_TRAINING, *_WORKOUT),
        ["began"],
        ["ended", "sport_name"],
        _workouts,
        proofs=["cycle_start", "zone", "strain"],
        holds="your workouts",
        repeats="Duration (min)|Dauer (Min.)|Duración (min)|Durée (min)|Duração (min)",
    ),
    Form("WHOOP", _DAILY, ["cycle_start"], ["recovery_score", "hrv_rmssd_milli", "strain"], _cycles),
    Form("WHOOP", (*_CYCLE, *_ASLEEP, *_SLEEP, _NAP), ["onset"], ["woke"], _sleeps),
    Form("WHOOP", (*_CYCLE, *_ANSWER), ["cycle_start"], ["question"], _answers),
    Form("WHOOP", _CYCLE, ["cycle_start"], ["zone"], _unknown),
)
