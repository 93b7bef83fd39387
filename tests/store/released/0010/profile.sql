-- Written by commit 4ed2d99, through scripts/write_released_profile.py. All is invented.
BEGIN;

CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO alembic_version VALUES ('0010');

CREATE TABLE users (
	user_id INTEGER NOT NULL, 
	display_name TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (user_id)
);
INSERT INTO users VALUES (1, 'Robin', '2027-01-01 03:10:02');

CREATE TABLE conversations (
	conversation_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, tone VARCHAR(32), tone_is_chosen BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_conversations_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO conversations VALUES (1, 1, 'remember that I live in Berlin', '2026-03-16 09:00:03.813914', '2026-03-16 09:00:03.811950', NULL, 0);
INSERT INTO conversations VALUES (2, 1, 'remember that I live in Lisbon', '2026-03-16 09:00:03.918473', '2026-03-16 09:00:03.916911', NULL, 0);
INSERT INTO conversations VALUES (3, 1, 'remember that I bake sourdough bread', '2026-03-16 09:00:04.013796', '2026-03-16 09:00:04.012238', NULL, 0);
INSERT INTO conversations VALUES (4, 1, 'remember that I promised Sam the draft tomorrow', '2026-03-16 09:00:04.101880', '2026-03-16 09:00:04.100739', NULL, 0);
INSERT INTO conversations VALUES (5, 1, 'I love jazz. What should I play?', '2026-03-16 09:00:04.626282', '2026-03-16 09:00:04.624493', 'FOCUSED', 0);
INSERT INTO conversations VALUES (6, 1, 'I hate pomegranates. What else goes in a salad?', '2026-03-16 09:00:05.603874', '2026-03-16 09:00:05.602184', 'FOCUSED', 0);
INSERT INTO conversations VALUES (7, 1, 'I love jazz. What should I play?', '2026-03-17 09:00:00.209138', '2026-03-17 09:00:00.206879', 'FOCUSED', 0);
INSERT INTO conversations VALUES (8, 1, 'I hate pomegranates. What else goes in a salad?', '2026-03-17 09:00:00.987225', '2026-03-17 09:00:00.985545', 'FOCUSED', 0);
INSERT INTO conversations VALUES (9, 1, 'remind me to water the ferns every Monday at 9am', '2026-03-17 09:00:02.265919', '2026-03-17 09:00:02.263843', NULL, 0);
INSERT INTO conversations VALUES (10, 1, 'remind me to take the tablets every day at 8am', '2026-03-17 09:00:02.875444', '2026-03-17 09:00:02.872102', NULL, 0);
INSERT INTO conversations VALUES (11, 1, 'remind me to renew the passport on 1 June 2026 at 10am', '2026-03-17 09:00:03.551430', '2026-03-17 09:00:03.549347', NULL, 0);
INSERT INTO conversations VALUES (12, 1, 'remind me to call the plumber tomorrow at 3pm', '2026-03-17 09:00:04.896064', '2026-03-17 09:00:04.892445', NULL, 0);
INSERT INTO conversations VALUES (13, 1, 'cancel the reminder to call the plumber', '2026-03-17 09:00:05.877507', '2026-03-17 09:00:05.874332', NULL, 0);
INSERT INTO conversations VALUES (14, 1, 'set a timer for 10 minutes', '2026-03-17 09:00:06.725869', '2026-03-17 09:00:06.723096', NULL, 0);
INSERT INTO conversations VALUES (15, 1, 'add oat milk, lemons and rye flour to my shopping list', '2026-03-17 09:00:07.492585', '2026-03-17 09:00:07.490473', NULL, 0);
INSERT INTO conversations VALUES (16, 1, 'remove lemons from my shopping list', '2026-03-17 09:00:08.114737', '2026-03-17 09:00:08.113039', NULL, 0);
INSERT INTO conversations VALUES (17, 1, 'add caviar to my shopping list', '2026-03-17 09:00:08.725442', '2026-03-17 09:00:08.723458', NULL, 0);
INSERT INTO conversations VALUES (18, 1, 'undo', '2026-03-17 09:00:09.329593', '2026-03-17 09:00:09.326433', NULL, 0);
INSERT INTO conversations VALUES (19, 1, 'remind me to put the bins out today at 7pm', '2026-03-17 09:00:09.985049', '2026-03-17 09:00:09.983201', NULL, 0);
INSERT INTO conversations VALUES (20, 1, 'remind me to buy stamps', '2026-03-17 09:00:10.634743', '2026-03-17 09:00:10.631690', NULL, 0);
INSERT INTO conversations VALUES (21, 1, 'I love jazz. What should I play?', '2026-03-18 09:00:01.218412', '2026-03-18 09:00:01.216139', 'FOCUSED', 0);
INSERT INTO conversations VALUES (22, 1, 'I hate pomegranates. What else goes in a salad?', '2026-03-18 09:00:02.277524', '2026-03-18 09:00:02.275113', 'FOCUSED', 0);
INSERT INTO conversations VALUES (23, 1, 'What did my blood test say about LDL?', '2026-03-18 09:00:03.981988', '2026-03-18 09:00:03.980381', 'FOCUSED', 0);
INSERT INTO conversations VALUES (24, 1, 'How long do I bake the sourdough loaf?', '2026-03-18 09:00:10.561803', '2026-03-18 09:00:10.559863', 'FOCUSED', 0);
INSERT INTO conversations VALUES (25, 1, 'Time a break of five minutes', '2026-03-18 14:00:00.932544', '2026-03-18 14:00:00.925404', NULL, 0);
INSERT INTO conversations VALUES (26, 1, 'What is wrong here?', '2026-03-18 14:00:01.053269', '2026-03-18 14:00:01.041479', 'FOCUSED', 0);
INSERT INTO conversations VALUES (27, 1, 'Is anybody there?', '2026-03-18 14:00:02.324749', '2026-03-18 14:00:02.323291', 'FOCUSED', 0);
INSERT INTO conversations VALUES (28, 1, 'How do large seals live?', '2026-03-18 14:00:03.701830', '2026-03-18 14:00:03.700129', 'FOCUSED', 0);
INSERT INTO conversations VALUES (29, 1, 'Where should we go camping?', '2026-03-18 17:00:00.289010', '2026-03-18 17:00:02.495138', 'PLAYFUL', 1);

CREATE TABLE hotkeys (
	hotkey_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	key_combo TEXT NOT NULL, 
	enabled BOOLEAN NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_hotkeys PRIMARY KEY (hotkey_id), 
	CONSTRAINT fk_hotkeys_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_hotkeys_user_id_action UNIQUE (user_id, action)
);
INSERT INTO hotkeys VALUES (1, 1, 'ASK', 'Ctrl+Alt+Space', 1, '2026-03-16 09:00:01.260855');
INSERT INTO hotkeys VALUES (2, 1, 'OPEN_WINDOW', 'Super+Alt+O', 1, '2026-03-16 09:00:00.357791');
INSERT INTO hotkeys VALUES (3, 1, 'TOGGLE_PRIVACY_MODE', 'Super+Alt+X', 1, '2026-03-16 09:00:00.357798');
INSERT INTO hotkeys VALUES (4, 1, 'TOGGLE_CAMERA', 'Super+Alt+K', 0, '2026-03-16 09:00:01.318876');
INSERT INTO hotkeys VALUES (5, 1, 'PUSH_TO_TALK', 'Super+Alt+V', 1, '2026-03-16 09:00:00.357807');
INSERT INTO hotkeys VALUES (6, 1, 'DICTATE', 'Super+Alt+C', 1, '2026-03-16 09:00:00.357811');
INSERT INTO hotkeys VALUES (7, 1, 'JOURNAL', 'Super+Alt+J', 1, '2026-03-16 09:00:00.357815');
INSERT INTO hotkeys VALUES (8, 1, 'EDIT_SELECTION', 'Super+Alt+E', 1, '2026-03-16 09:00:00.357819');
INSERT INTO hotkeys VALUES (9, 1, 'ACCEPT_NUDGE', 'Super+Alt+Y', 1, '2026-03-16 09:00:00.357822');
INSERT INTO hotkeys VALUES (10, 1, 'SNOOZE_NUDGE', 'Super+Alt+Z', 1, '2026-03-16 09:00:00.357825');
INSERT INTO hotkeys VALUES (11, 1, 'DISMISS_NUDGE', 'Super+Alt+N', 1, '2026-03-16 09:00:00.357828');
INSERT INTO hotkeys VALUES (12, 1, 'EXPLAIN_NUDGE', 'Super+Alt+W', 1, '2026-03-16 09:00:00.357831');
INSERT INTO hotkeys VALUES (13, 1, 'WRITE_FIX', 'Super+Alt+1', 0, '2026-03-16 09:00:00.357834');
INSERT INTO hotkeys VALUES (14, 1, 'WRITE_SHORTEN', 'Super+Alt+2', 0, '2026-03-16 09:00:00.357837');
INSERT INTO hotkeys VALUES (15, 1, 'WRITE_VOICE', 'Super+Alt+3', 0, '2026-03-16 09:00:00.357840');
INSERT INTO hotkeys VALUES (16, 1, 'WRITE_TONE', 'Super+Alt+4', 0, '2026-03-16 09:00:00.357844');
INSERT INTO hotkeys VALUES (17, 1, 'WRITE_TRANSLATE', 'Super+Alt+5', 0, '2026-03-16 09:00:00.357847');
INSERT INTO hotkeys VALUES (18, 1, 'WRITE_SUMMARISE', 'Super+Alt+6', 0, '2026-03-16 09:00:00.357850');
INSERT INTO hotkeys VALUES (19, 1, 'WRITE_EXPLAIN', 'Super+Alt+7', 0, '2026-03-16 09:00:00.357853');
INSERT INTO hotkeys VALUES (20, 1, 'WRITE_REPLY', 'Super+Alt+8', 0, '2026-03-16 09:00:00.357856');
INSERT INTO hotkeys VALUES (21, 1, 'WRITE_OWN_1', 'Super+Alt+F1', 0, '2026-03-17 09:00:10.874947');

CREATE TABLE permission_states (
	permission_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	permission_type VARCHAR(32) NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	last_checked_at DATETIME NOT NULL, 
	CONSTRAINT pk_permission_states PRIMARY KEY (permission_id), 
	CONSTRAINT fk_permission_states_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_permission_states_user_id_permission_type UNIQUE (user_id, permission_type)
);
INSERT INTO permission_states VALUES (1, 1, 'MIC', 'UNKNOWN', '2027-01-01 03:10:02');
INSERT INTO permission_states VALUES (2, 1, 'CAMERA', 'UNKNOWN', '2027-01-01 03:10:02');
INSERT INTO permission_states VALUES (3, 1, 'SCREEN', 'GRANTED', '2026-03-16 09:00:00.815162');

CREATE TABLE settings (
	setting_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (setting_id), 
	CONSTRAINT fk_settings_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_settings_user_id_key UNIQUE (user_id, "key")
);
INSERT INTO settings VALUES (1, 1, 'setup.done', 'true', '2026-03-16 09:00:00.362862');
INSERT INTO settings VALUES (2, 1, 'ui.theme', '"dark"', '2026-03-16 09:00:00.477541');
INSERT INTO settings VALUES (3, 1, 'llm.provider', '"server"', '2026-03-16 09:00:00.533476');
INSERT INTO settings VALUES (4, 1, 'llm.model', '"scripted"', '2026-03-16 09:00:00.593969');
INSERT INTO settings VALUES (5, 1, 'voice.words', '["Okafor", "Zoë"]', '2026-03-16 09:00:00.650529');
INSERT INTO settings VALUES (6, 1, 'timeline.enabled', 'true', '2026-03-16 09:00:00.705522');
INSERT INTO settings VALUES (7, 1, 'emotion.rhythm', 'true', '2026-03-16 09:00:00.761703');
INSERT INTO settings VALUES (8, 1, 'context.screen_capture', 'false', '2026-03-16 09:00:01.159804');
INSERT INTO settings VALUES (9, 1, 'tools.open_url', '"allow"', '2026-03-16 09:00:00.878510');
INSERT INTO settings VALUES (10, 1, 'retention.screen_days', '90', '2026-03-16 09:00:00.934654');
INSERT INTO settings VALUES (11, 1, 'nudges.quiet_from', '"22:30"', '2026-03-16 09:00:00.992138');
INSERT INTO settings VALUES (12, 1, 'share.chats', 'true', '2026-03-16 09:00:01.048571');
INSERT INTO settings VALUES (13, 1, 'llm.base_url', '"http://127.0.0.1:1/v1"', '2026-03-16 09:00:01.103746');
INSERT INTO settings VALUES (14, 1, 'health.whoop_address', '"http://127.0.0.1:1"', '2026-03-18 09:00:00.610463');
INSERT INTO settings VALUES (15, 1, 'health.withings_address', '"http://127.0.0.1:1"', '2026-03-18 09:00:00.927699');
INSERT INTO settings VALUES (16, 1, 'llm.is_remote', 'false', '2026-03-18 14:00:04.814422');

CREATE TABLE interaction_sessions (
	session_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	conversation_id INTEGER, 
	trigger_type VARCHAR(32) NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	privacy_mode_at_start BOOLEAN NOT NULL, 
	result_status VARCHAR(32), 
	is_retry BOOLEAN NOT NULL, is_command BOOLEAN DEFAULT '0' NOT NULL, has_pasted_text BOOLEAN DEFAULT '0' NOT NULL, pending_command JSON, categories JSON DEFAULT '[]' NOT NULL, typed_to TEXT DEFAULT '' NOT NULL, warnings JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT fk_interaction_sessions_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (conversation_id) ON DELETE CASCADE, 
	CONSTRAINT fk_interaction_sessions_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO interaction_sessions VALUES (1, 1, 1, 'COMMAND_LINE', '2026-03-16 09:00:03.811950', '2026-03-16 09:00:03.843225', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (2, 1, 2, 'COMMAND_LINE', '2026-03-16 09:00:03.916911', '2026-03-16 09:00:03.936464', 0, 'SUCCESS', 0, 1, 0, NULL, '["MEMORY"]', '', '[]');
INSERT INTO interaction_sessions VALUES (3, 1, 3, 'COMMAND_LINE', '2026-03-16 09:00:04.012238', '2026-03-16 09:00:04.036116', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (4, 1, 4, 'COMMAND_LINE', '2026-03-16 09:00:04.100739', '2026-03-16 09:00:04.242947', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (5, 1, 5, 'COMMAND_LINE', '2026-03-16 09:00:04.624493', '2026-03-16 09:00:05.516792', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (6, 1, 6, 'COMMAND_LINE', '2026-03-16 09:00:05.602184', '2026-03-16 09:00:06.310966', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (7, 1, 7, 'COMMAND_LINE', '2026-03-17 09:00:00.206879', '2026-03-17 09:00:00.901719', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (8, 1, 8, 'COMMAND_LINE', '2026-03-17 09:00:00.985545', '2026-03-17 09:00:01.673331', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (9, 1, 9, 'COMMAND_LINE', '2026-03-17 09:00:02.263843', '2026-03-17 09:00:02.283572', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (10, 1, 10, 'COMMAND_LINE', '2026-03-17 09:00:02.872102', '2026-03-17 09:00:02.890638', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (11, 1, 11, 'COMMAND_LINE', '2026-03-17 09:00:03.549347', '2026-03-17 09:00:03.595271', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (12, 1, 12, 'COMMAND_LINE', '2026-03-17 09:00:04.892445', '2026-03-17 09:00:04.973527', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (13, 1, 13, 'COMMAND_LINE', '2026-03-17 09:00:05.874332', '2026-03-17 09:00:05.905577', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (14, 1, 14, 'COMMAND_LINE', '2026-03-17 09:00:06.723096', '2026-03-17 09:00:06.748335', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (15, 1, 15, 'COMMAND_LINE', '2026-03-17 09:00:07.490473', '2026-03-17 09:00:07.512187', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (16, 1, 16, 'COMMAND_LINE', '2026-03-17 09:00:08.113039', '2026-03-17 09:00:08.128576', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (17, 1, 17, 'COMMAND_LINE', '2026-03-17 09:00:08.723458', '2026-03-17 09:00:08.738066', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (18, 1, 18, 'COMMAND_LINE', '2026-03-17 09:00:09.326433', '2026-03-17 09:00:09.347627', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (19, 1, 19, 'COMMAND_LINE', '2026-03-17 09:00:09.983201', '2026-03-17 09:00:10.001511', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (20, 1, 20, 'COMMAND_LINE', '2026-03-17 09:00:10.631690', '2026-03-17 09:00:10.646143', 0, 'SUCCESS', 0, 1, 0, '{"command": "add_reminder", "args": {"text": "buy stamps"}, "missing": "at"}', '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (21, 1, NULL, 'UI_CLICK', '2026-03-18 09:00:00.055741', '2026-03-18 09:00:00.083261', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (22, 1, 21, 'COMMAND_LINE', '2026-03-18 09:00:01.216139', '2026-03-18 09:00:02.101544', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (23, 1, 22, 'COMMAND_LINE', '2026-03-18 09:00:02.275113', '2026-03-18 09:00:03.450656', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (24, 1, 23, 'COMMAND_LINE', '2026-03-18 09:00:03.980381', '2026-03-18 09:00:04.711082', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (25, 1, 24, 'COMMAND_LINE', '2026-03-18 09:00:10.559863', '2026-03-18 09:00:11.515050', 0, 'SUCCESS', 0, 0, 1, NULL, '["LIBRARY", "MEMORY"]', '', '[]');
INSERT INTO interaction_sessions VALUES (26, 1, 25, 'PROACTIVE', '2026-03-18 14:00:00.925404', '2026-03-18 14:00:00.964921', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (27, 1, 26, 'USER_HOTKEY', '2026-03-18 14:00:01.041479', '2026-03-18 14:00:02.107839', 0, 'SUCCESS', 0, 0, 1, NULL, '["EMOTION", "SCREEN"]', '', '[]');
INSERT INTO interaction_sessions VALUES (28, 1, 27, 'COMMAND_LINE', '2026-03-18 14:00:02.323291', '2026-03-18 14:00:03.387423', 0, 'FAILED', 0, 0, 0, NULL, '["EMOTION"]', '', '[]');
INSERT INTO interaction_sessions VALUES (29, 1, 28, 'COMMAND_LINE', '2026-03-18 14:00:03.700129', '2026-03-18 14:00:04.637500', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '127.0.0.1:1', '[]');
INSERT INTO interaction_sessions VALUES (30, 1, NULL, 'UI_CLICK', '2026-03-18 17:00:00.041628', '2026-03-18 17:00:00.071722', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (31, 1, NULL, 'UI_CLICK', '2026-03-18 17:00:00.079842', '2026-03-18 17:00:00.113726', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (32, 1, NULL, 'UI_CLICK', '2026-03-18 17:00:00.116943', '2026-03-18 17:00:00.140932', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (33, 1, NULL, 'UI_CLICK', '2026-03-18 17:00:00.142610', '2026-03-18 17:00:00.156838', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (34, 1, NULL, 'UI_CLICK', '2026-03-18 17:00:00.159359', '2026-03-18 17:00:00.176811', 0, 'SUCCESS', 0, 0, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (35, 1, 29, 'COMMAND_LINE', '2026-03-18 17:00:00.285667', '2026-03-18 17:00:01.259798', 0, 'SUCCESS', 0, 0, 1, NULL, '["FILES"]', '', '[]');
INSERT INTO interaction_sessions VALUES (36, 1, 29, 'COMMAND_LINE', '2026-03-18 17:00:02.197309', '2026-03-18 17:00:02.241211', 0, 'SUCCESS', 0, 1, 0, NULL, '[]', '', '[]');
INSERT INTO interaction_sessions VALUES (37, 1, 29, 'COMMAND_LINE', '2026-03-18 17:00:02.495138', '2026-03-18 17:00:03.606473', 0, 'SUCCESS', 0, 0, 0, NULL, '["FILES"]', '', '[]');

CREATE TABLE context_snapshots (
	context_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	active_app TEXT, 
	idle_seconds INTEGER, 
	screen_summary TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_context_snapshots PRIMARY KEY (context_id), 
	CONSTRAINT fk_context_snapshots_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE
);
INSERT INTO context_snapshots VALUES (1, 1, NULL, 5, NULL, '2026-03-16 09:00:03.820839');
INSERT INTO context_snapshots VALUES (2, 2, NULL, 5, NULL, '2026-03-16 09:00:03.921373');
INSERT INTO context_snapshots VALUES (3, 3, NULL, 5, NULL, '2026-03-16 09:00:04.016952');
INSERT INTO context_snapshots VALUES (4, 4, NULL, 5, NULL, '2026-03-16 09:00:04.104397');
INSERT INTO context_snapshots VALUES (5, 5, NULL, 5, NULL, '2026-03-16 09:00:04.628892');
INSERT INTO context_snapshots VALUES (6, 6, NULL, 6, NULL, '2026-03-16 09:00:05.609447');
INSERT INTO context_snapshots VALUES (7, 7, NULL, 7, NULL, '2026-03-17 09:00:00.212117');
INSERT INTO context_snapshots VALUES (8, 8, NULL, 8, NULL, '2026-03-17 09:00:00.989961');
INSERT INTO context_snapshots VALUES (9, 9, NULL, 9, NULL, '2026-03-17 09:00:02.271037');
INSERT INTO context_snapshots VALUES (10, 10, NULL, 10, NULL, '2026-03-17 09:00:02.878360');
INSERT INTO context_snapshots VALUES (11, 11, NULL, 10, NULL, '2026-03-17 09:00:03.557650');
INSERT INTO context_snapshots VALUES (12, 12, NULL, 11, NULL, '2026-03-17 09:00:04.905587');
INSERT INTO context_snapshots VALUES (13, 13, NULL, 12, NULL, '2026-03-17 09:00:05.884073');
INSERT INTO context_snapshots VALUES (14, 14, NULL, 13, NULL, '2026-03-17 09:00:06.729137');
INSERT INTO context_snapshots VALUES (15, 15, NULL, 14, NULL, '2026-03-17 09:00:07.497224');
INSERT INTO context_snapshots VALUES (16, 16, NULL, 15, NULL, '2026-03-17 09:00:08.117779');
INSERT INTO context_snapshots VALUES (17, 17, NULL, 15, NULL, '2026-03-17 09:00:08.728339');
INSERT INTO context_snapshots VALUES (18, 18, NULL, 16, NULL, '2026-03-17 09:00:09.333153');
INSERT INTO context_snapshots VALUES (19, 19, NULL, 17, NULL, '2026-03-17 09:00:09.989731');
INSERT INTO context_snapshots VALUES (20, 20, NULL, 17, NULL, '2026-03-17 09:00:10.637981');
INSERT INTO context_snapshots VALUES (21, 22, NULL, 25, NULL, '2026-03-18 09:00:01.221719');
INSERT INTO context_snapshots VALUES (22, 23, NULL, 26, NULL, '2026-03-18 09:00:02.285842');
INSERT INTO context_snapshots VALUES (23, 24, NULL, 28, NULL, '2026-03-18 09:00:03.985305');
INSERT INTO context_snapshots VALUES (24, 25, NULL, 35, NULL, '2026-03-18 09:00:10.569171');
INSERT INTO context_snapshots VALUES (25, 26, NULL, NULL, NULL, '2026-03-18 14:00:00.940653');
INSERT INTO context_snapshots VALUES (26, 27, 'Code', 3, 'KeyError: ''customer_id''', '2026-03-18 14:00:01.057261');
INSERT INTO context_snapshots VALUES (27, 28, NULL, 39, NULL, '2026-03-18 14:00:02.331912');
INSERT INTO context_snapshots VALUES (28, 29, NULL, 40, NULL, '2026-03-18 14:00:03.711812');
INSERT INTO context_snapshots VALUES (29, 35, NULL, 42, NULL, '2026-03-18 17:00:00.291631');
INSERT INTO context_snapshots VALUES (30, 36, NULL, 43, NULL, '2026-03-18 17:00:02.202774');
INSERT INTO context_snapshots VALUES (31, 37, NULL, 44, NULL, '2026-03-18 17:00:02.499780');

CREATE TABLE emotion_signals (
	emotion_id INTEGER NOT NULL, 
	session_id INTEGER, 
	state VARCHAR(32) NOT NULL, 
	confidence DOUBLE NOT NULL, 
	timestamp DATETIME NOT NULL, reason TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_emotion_signals PRIMARY KEY (emotion_id), 
	CONSTRAINT fk_emotion_signals_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE SET NULL
);
INSERT INTO emotion_signals VALUES (1, NULL, 'STRESSED', 1.0, '2026-03-18 14:00:01.045760', 'You said so.');
INSERT INTO emotion_signals VALUES (2, 27, 'STRESSED', 1.0, '2026-03-18 14:00:02.096403', 'You said so.');
INSERT INTO emotion_signals VALUES (3, 28, 'STRESSED', 1.0, '2026-03-18 14:00:03.394137', 'You said so.');

CREATE TABLE error_logs (
	error_id INTEGER NOT NULL, 
	session_id INTEGER, 
	component TEXT NOT NULL, 
	error_type TEXT NOT NULL, 
	message TEXT NOT NULL, 
	remedy VARCHAR(32), 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_error_logs PRIMARY KEY (error_id), 
	CONSTRAINT fk_error_logs_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE
);
INSERT INTO error_logs VALUES (1, 28, 'LLMClient', 'AUTH_FAILED', 'The server at 127.0.0.1:1 needs an API key. Add one in Settings.', 'MODEL_SETTINGS', '2026-03-18 14:00:03.390721');

CREATE TABLE llm_requests (
	llm_request_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	request_summary TEXT NOT NULL, 
	model_name TEXT NOT NULL, 
	sent_at DATETIME NOT NULL, 
	status VARCHAR(32), 
	CONSTRAINT pk_llm_requests PRIMARY KEY (llm_request_id), 
	CONSTRAINT fk_llm_requests_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE
);
INSERT INTO llm_requests VALUES (1, 5, '2 messages, about 116 tokens', 'scripted', '2026-03-16 09:00:05.326684', 'SUCCESS');
INSERT INTO llm_requests VALUES (2, 6, '2 messages, about 119 tokens', 'scripted', '2026-03-16 09:00:06.295147', 'SUCCESS');
INSERT INTO llm_requests VALUES (3, 7, '2 messages, about 116 tokens', 'scripted', '2026-03-17 09:00:00.890582', 'SUCCESS');
INSERT INTO llm_requests VALUES (4, 8, '2 messages, about 119 tokens', 'scripted', '2026-03-17 09:00:01.653585', 'SUCCESS');
INSERT INTO llm_requests VALUES (5, 22, '2 messages, about 116 tokens', 'scripted', '2026-03-18 09:00:02.071768', 'SUCCESS');
INSERT INTO llm_requests VALUES (6, 23, '2 messages, about 119 tokens', 'scripted', '2026-03-18 09:00:03.425409', 'SUCCESS');
INSERT INTO llm_requests VALUES (7, 24, '2 messages, about 280 tokens', 'scripted', '2026-03-18 09:00:04.664406', 'SUCCESS');
INSERT INTO llm_requests VALUES (8, 24, '4 messages, about 435 tokens', 'scripted', '2026-03-18 09:00:04.682638', 'SUCCESS');
INSERT INTO llm_requests VALUES (9, 25, '2 messages, about 229 tokens', 'scripted', '2026-03-18 09:00:11.487557', 'SUCCESS');
INSERT INTO llm_requests VALUES (10, 27, '2 messages, about 353 tokens', 'scripted', '2026-03-18 14:00:02.067557', 'SUCCESS');
INSERT INTO llm_requests VALUES (11, 28, '2 messages, about 129 tokens', 'scripted', '2026-03-18 14:00:03.370380', 'AUTH_FAILED');
INSERT INTO llm_requests VALUES (12, 29, '2 messages, about 105 tokens', 'scripted', '2026-03-18 14:00:04.600191', 'SUCCESS');
INSERT INTO llm_requests VALUES (13, 35, '2 messages, about 198 tokens', 'scripted', '2026-03-18 17:00:01.229562', 'SUCCESS');
INSERT INTO llm_requests VALUES (14, 37, '6 messages, about 396 tokens', 'scripted', '2026-03-18 17:00:03.589999', 'SUCCESS');

CREATE TABLE messages (
	message_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	sender VARCHAR(32) NOT NULL, 
	text TEXT NOT NULL, 
	reasoning TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (message_id), 
	CONSTRAINT fk_messages_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE
);
INSERT INTO messages VALUES (1, 1, 'USER', 'remember that I live in Berlin', NULL, '2026-03-16 09:00:03.821639');
INSERT INTO messages VALUES (2, 1, 'ASSISTANT', 'I will remember that.', NULL, '2026-03-16 09:00:03.849826');
INSERT INTO messages VALUES (3, 2, 'USER', 'remember that I live in Lisbon', NULL, '2026-03-16 09:00:03.921985');
INSERT INTO messages VALUES (4, 2, 'ASSISTANT', 'I will remember that. It replaces “I live in Berlin”.', NULL, '2026-03-16 09:00:03.943354');
INSERT INTO messages VALUES (5, 3, 'USER', 'remember that I bake sourdough bread', NULL, '2026-03-16 09:00:04.017561');
INSERT INTO messages VALUES (6, 3, 'ASSISTANT', 'I will remember that.', NULL, '2026-03-16 09:00:04.042568');
INSERT INTO messages VALUES (7, 4, 'USER', 'remember that I promised Sam the draft tomorrow', NULL, '2026-03-16 09:00:04.105010');
INSERT INTO messages VALUES (8, 4, 'ASSISTANT', 'I will remember that. I will bring it up on Tuesday 17 March 2026.', NULL, '2026-03-16 09:00:04.247925');
INSERT INTO messages VALUES (9, 5, 'USER', 'I love jazz. What should I play?', NULL, '2026-03-16 09:00:04.629443');
INSERT INTO messages VALUES (10, 5, 'ASSISTANT', 'Try something new.', NULL, '2026-03-16 09:00:05.523845');
INSERT INTO messages VALUES (11, 6, 'USER', 'I hate pomegranates. What else goes in a salad?', NULL, '2026-03-16 09:00:05.610046');
INSERT INTO messages VALUES (12, 6, 'ASSISTANT', 'Try something new.', NULL, '2026-03-16 09:00:06.317079');
INSERT INTO messages VALUES (13, 7, 'USER', 'I love jazz. What should I play?', NULL, '2026-03-17 09:00:00.212750');
INSERT INTO messages VALUES (14, 7, 'ASSISTANT', 'Try something new.', NULL, '2026-03-17 09:00:00.908406');
INSERT INTO messages VALUES (15, 8, 'USER', 'I hate pomegranates. What else goes in a salad?', NULL, '2026-03-17 09:00:00.990549');
INSERT INTO messages VALUES (16, 8, 'ASSISTANT', 'Try something new.', NULL, '2026-03-17 09:00:01.683385');
INSERT INTO messages VALUES (17, 9, 'USER', 'remind me to water the ferns every Monday at 9am', NULL, '2026-03-17 09:00:02.271639');
INSERT INTO messages VALUES (18, 9, 'ASSISTANT', 'I will remind you of “water the ferns” on Monday 23 March at 09:00, every Monday.', NULL, '2026-03-17 09:00:02.288497');
INSERT INTO messages VALUES (19, 10, 'USER', 'remind me to take the tablets every day at 8am', NULL, '2026-03-17 09:00:02.879026');
INSERT INTO messages VALUES (20, 10, 'ASSISTANT', 'I will remind you of “take the tablets” tomorrow at 08:00, every day.', NULL, '2026-03-17 09:00:02.895494');
INSERT INTO messages VALUES (21, 11, 'USER', 'remind me to renew the passport on 1 June 2026 at 10am', NULL, '2026-03-17 09:00:03.558265');
INSERT INTO messages VALUES (22, 11, 'ASSISTANT', 'I will remind you of “renew the passport” on Monday 1 June at 10:00.', NULL, '2026-03-17 09:00:03.603889');
INSERT INTO messages VALUES (23, 12, 'USER', 'remind me to call the plumber tomorrow at 3pm', NULL, '2026-03-17 09:00:04.906212');
INSERT INTO messages VALUES (24, 12, 'ASSISTANT', 'I will remind you of “call the plumber” tomorrow at 15:00.', NULL, '2026-03-17 09:00:04.990229');
INSERT INTO messages VALUES (25, 13, 'USER', 'cancel the reminder to call the plumber', NULL, '2026-03-17 09:00:05.884719');
INSERT INTO messages VALUES (26, 13, 'ASSISTANT', 'Cancelled “call the plumber”.', NULL, '2026-03-17 09:00:05.923555');
INSERT INTO messages VALUES (27, 14, 'USER', 'set a timer for 10 minutes', NULL, '2026-03-17 09:00:06.729764');
INSERT INTO messages VALUES (28, 14, 'ASSISTANT', 'Timer set for 10 min. It ends at 10:10.', NULL, '2026-03-17 09:00:06.754392');
INSERT INTO messages VALUES (29, 15, 'USER', 'add oat milk, lemons and rye flour to my shopping list', NULL, '2026-03-17 09:00:07.498218');
INSERT INTO messages VALUES (30, 15, 'ASSISTANT', 'Added oat milk, lemons and rye flour to your shopping list.', NULL, '2026-03-17 09:00:07.517788');
INSERT INTO messages VALUES (31, 16, 'USER', 'remove lemons from my shopping list', NULL, '2026-03-17 09:00:08.118391');
INSERT INTO messages VALUES (32, 16, 'ASSISTANT', 'Removed lemons from your shopping list.', NULL, '2026-03-17 09:00:08.133509');
INSERT INTO messages VALUES (33, 17, 'USER', 'add caviar to my shopping list', NULL, '2026-03-17 09:00:08.728959');
INSERT INTO messages VALUES (34, 17, 'ASSISTANT', 'Added caviar to your shopping list.', NULL, '2026-03-17 09:00:08.742874');
INSERT INTO messages VALUES (35, 18, 'USER', 'undo', NULL, '2026-03-17 09:00:09.333770');
INSERT INTO messages VALUES (36, 18, 'ASSISTANT', 'Undone: Add to the shopping list · caviar', NULL, '2026-03-17 09:00:09.352538');
INSERT INTO messages VALUES (37, 19, 'USER', 'remind me to put the bins out today at 7pm', NULL, '2026-03-17 09:00:09.990340');
INSERT INTO messages VALUES (38, 19, 'ASSISTANT', 'I will remind you of “put the bins out” today at 19:00.', NULL, '2026-03-17 09:00:10.006654');
INSERT INTO messages VALUES (39, 20, 'USER', 'remind me to buy stamps', NULL, '2026-03-17 09:00:10.638559');
INSERT INTO messages VALUES (40, 20, 'ASSISTANT', 'For when?', NULL, '2026-03-17 09:00:10.651236');
INSERT INTO messages VALUES (41, 22, 'USER', 'I love jazz. What should I play?', NULL, '2026-03-18 09:00:01.230801');
INSERT INTO messages VALUES (42, 22, 'ASSISTANT', 'Try something new.', NULL, '2026-03-18 09:00:02.112827');
INSERT INTO messages VALUES (43, 23, 'USER', 'I hate pomegranates. What else goes in a salad?', NULL, '2026-03-18 09:00:02.293252');
INSERT INTO messages VALUES (44, 23, 'ASSISTANT', 'Try something new.', NULL, '2026-03-18 09:00:03.467599');
INSERT INTO messages VALUES (45, 24, 'USER', 'What did my blood test say about LDL?', NULL, '2026-03-18 09:00:03.986054');
INSERT INTO messages VALUES (46, 24, 'ASSISTANT', 'The model''s answer is not shown, because it seemed to hold a verdict and a treatment. I can show lab results with the lab''s own ranges, and say what a marker is. What they mean for you is a question for your clinician.', NULL, '2026-03-18 09:00:04.719491');
INSERT INTO messages VALUES (47, 25, 'USER', 'How long do I bake the sourdough loaf?', NULL, '2026-03-18 09:00:10.574319');
INSERT INTO messages VALUES (48, 25, 'ASSISTANT', 'Forty minutes [1].', NULL, '2026-03-18 09:00:11.541637');
INSERT INTO messages VALUES (49, 26, 'USER', 'Time a break of five minutes', NULL, '2026-03-18 14:00:00.941440');
INSERT INTO messages VALUES (50, 26, 'ASSISTANT', 'Timer set for 5 min. It ends at 15:05.', NULL, '2026-03-18 14:00:00.980214');
INSERT INTO messages VALUES (51, 27, 'USER', 'What is wrong here?', NULL, '2026-03-18 14:00:01.057846');
INSERT INTO messages VALUES (52, 27, 'ASSISTANT', 'Check the key.', 'A key is missing.', '2026-03-18 14:00:02.123337');
INSERT INTO messages VALUES (53, 28, 'USER', 'Is anybody there?', NULL, '2026-03-18 14:00:02.332521');
INSERT INTO messages VALUES (54, 29, 'USER', 'How do large seals live?', NULL, '2026-03-18 14:00:03.712460');
INSERT INTO messages VALUES (55, 29, 'ASSISTANT', 'Walruses thrive on teamwork.', NULL, '2026-03-18 14:00:04.651897');
INSERT INTO messages VALUES (56, 35, 'USER', 'Where should we go camping?', NULL, '2026-03-18 17:00:00.299180');
INSERT INTO messages VALUES (57, 35, 'ASSISTANT', 'Take the ferry to Skye.', NULL, '2026-03-18 17:00:01.285436');
INSERT INTO messages VALUES (58, 36, 'USER', 'add tent pegs to my shopping list', NULL, '2026-03-18 17:00:02.203228');
INSERT INTO messages VALUES (59, 36, 'ASSISTANT', 'Added tent pegs to your shopping list.', NULL, '2026-03-18 17:00:02.254148');
INSERT INTO messages VALUES (60, 37, 'USER', 'How long is the crossing?', NULL, '2026-03-18 17:00:02.500279');
INSERT INTO messages VALUES (61, 37, 'ASSISTANT', 'About half an hour.', NULL, '2026-03-18 17:00:03.621150');

CREATE TABLE tool_executions (
	tool_exec_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	tool_name TEXT NOT NULL, 
	tool_args JSON NOT NULL, 
	approved_by_policy BOOLEAN NOT NULL, 
	executed_at DATETIME NOT NULL, 
	outcome VARCHAR(32) NOT NULL, 
	result_summary TEXT NOT NULL, action TEXT DEFAULT '' NOT NULL, result_details TEXT DEFAULT '' NOT NULL, is_outside_text BOOLEAN DEFAULT '0' NOT NULL, undo_call JSON, undone_at DATETIME, 
	CONSTRAINT pk_tool_executions PRIMARY KEY (tool_exec_id), 
	CONSTRAINT fk_tool_executions_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE
);
INSERT INTO tool_executions VALUES (1, 1, 'remember', '{"text": "I live in Berlin"}', 1, '2026-03-16 09:00:03.841476', 'SUCCESS', 'I will remember that.', 'Remember · I live in Berlin', '', 0, '{"name": "take_memory_back", "args": {"id": 1}}', NULL);
INSERT INTO tool_executions VALUES (2, 2, 'remember', '{"text": "I live in Lisbon"}', 1, '2026-03-16 09:00:03.934825', 'SUCCESS', 'I will remember that. It replaces “I live in Berlin”.', 'Remember · I live in Lisbon', '', 0, '{"name": "take_memory_back", "args": {"id": 2}}', NULL);
INSERT INTO tool_executions VALUES (3, 3, 'remember', '{"text": "I bake sourdough bread"}', 1, '2026-03-16 09:00:04.033399', 'SUCCESS', 'I will remember that.', 'Remember · I bake sourdough bread', '', 0, '{"name": "take_memory_back", "args": {"id": 3}}', NULL);
INSERT INTO tool_executions VALUES (4, 4, 'remember', '{"text": "I promised Sam the draft tomorrow"}', 1, '2026-03-16 09:00:04.241349', 'SUCCESS', 'I will remember that. I will bring it up on Tuesday 17 March 2026.', 'Remember · I promised Sam the draft tomorrow', '', 0, '{"name": "take_memory_back", "args": {"id": 4}}', NULL);
INSERT INTO tool_executions VALUES (5, 9, 'add_reminder', '{"text": "water the ferns", "at": "2026-03-23T09:00:00+01:00", "repeat": "every Monday"}', 1, '2026-03-17 09:00:02.282114', 'SUCCESS', 'I will remind you of “water the ferns” on Monday 23 March at 09:00, every Monday.', 'Reminder · water the ferns · Monday 23 March at 09:00, every Monday', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [1], "canceled": true}}', NULL);
INSERT INTO tool_executions VALUES (6, 10, 'add_reminder', '{"text": "take the tablets", "at": "2026-03-18T08:00:00+01:00", "repeat": "every day"}', 1, '2026-03-17 09:00:02.889052', 'SUCCESS', 'I will remind you of “take the tablets” tomorrow at 08:00, every day.', 'Reminder · take the tablets · tomorrow at 08:00, every day', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [2], "canceled": true}}', NULL);
INSERT INTO tool_executions VALUES (7, 11, 'add_reminder', '{"text": "renew the passport", "at": "2026-06-01T10:00:00+02:00"}', 1, '2026-03-17 09:00:03.588363', 'SUCCESS', 'I will remind you of “renew the passport” on Monday 1 June at 10:00.', 'Reminder · renew the passport · Monday 1 June at 10:00', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [3], "canceled": true}}', NULL);
INSERT INTO tool_executions VALUES (8, 12, 'add_reminder', '{"text": "call the plumber", "at": "2026-03-18T15:00:00+01:00"}', 1, '2026-03-17 09:00:04.948799', 'SUCCESS', 'I will remind you of “call the plumber” tomorrow at 15:00.', 'Reminder · call the plumber · tomorrow at 15:00', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [4], "canceled": true}}', NULL);
INSERT INTO tool_executions VALUES (9, 13, 'cancel_reminder', '{"kind": "any", "text": "call plumber"}', 1, '2026-03-17 09:00:05.899745', 'SUCCESS', 'Cancelled “call the plumber”.', 'Cancel the reminder “call plumber”', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [4], "canceled": false}}', NULL);
INSERT INTO tool_executions VALUES (10, 14, 'start_timer', '{"seconds": 600}', 1, '2026-03-17 09:00:06.745215', 'SUCCESS', 'Timer set for 10 min. It ends at 10:10.', 'Timer · 10 min', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [5], "canceled": true}}', NULL);
INSERT INTO tool_executions VALUES (11, 15, 'add_to_list', '{"list_name": "shopping", "items": ["oat milk", "lemons", "rye flour"]}', 1, '2026-03-17 09:00:07.510467', 'SUCCESS', 'Added oat milk, lemons and rye flour to your shopping list.', 'Add to the shopping list · oat milk, lemons, rye flour', '', 0, '{"name": "set_items_removed", "args": {"ids": [1, 2, 3], "removed": true}}', NULL);
INSERT INTO tool_executions VALUES (12, 16, 'remove_from_list', '{"list_name": "shopping", "items": ["lemons"]}', 1, '2026-03-17 09:00:08.127095', 'SUCCESS', 'Removed lemons from your shopping list.', 'Remove from the shopping list · lemons', '', 0, '{"name": "set_items_removed", "args": {"ids": [2], "removed": false}}', NULL);
INSERT INTO tool_executions VALUES (13, 17, 'add_to_list', '{"list_name": "shopping", "items": ["caviar"]}', 1, '2026-03-17 09:00:08.736525', 'SUCCESS', 'Added caviar to your shopping list.', 'Add to the shopping list · caviar', '', 0, '{"name": "set_items_removed", "args": {"ids": [4], "removed": true}}', '2026-03-17 09:00:09.340364');
INSERT INTO tool_executions VALUES (14, 18, 'undo', '{}', 1, '2026-03-17 09:00:09.346166', 'SUCCESS', 'Undone: Add to the shopping list · caviar', 'Undo the last change', '', 0, NULL, NULL);
INSERT INTO tool_executions VALUES (15, 19, 'add_reminder', '{"text": "put the bins out", "at": "2026-03-17T19:00:00+01:00"}', 1, '2026-03-17 09:00:09.999933', 'SUCCESS', 'I will remind you of “put the bins out” today at 19:00.', 'Reminder · put the bins out · today at 19:00', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [6], "canceled": true}}', NULL);
INSERT INTO tool_executions VALUES (16, 21, 'snooze_reminder', '{"id": 2, "seconds": 3600}', 1, '2026-03-18 09:00:00.069847', 'SUCCESS', 'Snoozed until today at 11:00.', 'Snooze · 1 h', '', 0, '{"name": "ring_again", "args": {"id": 2, "rang_at": "2026-03-18T07:00:00+00:00"}}', NULL);
INSERT INTO tool_executions VALUES (17, 24, 'show_lab_results', '{"marker": "LDL"}', 1, '2026-03-18 09:00:04.680832', 'SUCCESS', 'LDL cholesterol: The cholesterol in the particles that carry it to the tissues. These are the lab''s own figures, without its flags and comments. Ask your clinician what they mean.', 'Lab results · LDL', '17 March 2026: LDL Chol Calc: 162 mg/dL (lab''s range: <100)', 1, NULL, NULL);
INSERT INTO tool_executions VALUES (18, 26, 'start_timer', '{"seconds": 300, "label": "Break"}', 1, '2026-03-18 14:00:00.962038', 'SUCCESS', 'Timer set for 5 min. It ends at 15:05.', 'Timer · Break · 5 min', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [7], "canceled": true}}', NULL);
INSERT INTO tool_executions VALUES (19, 30, 'add_journal_entry', '{"text": "Mended the lantern."}', 1, '2026-03-18 17:00:00.062969', 'SUCCESS', 'Saved in your journal.', 'Add to the journal', '', 0, '{"name": "erase_journal_entry", "args": {"id": 8}}', NULL);
INSERT INTO tool_executions VALUES (20, 31, 'remember', '{"text": "My bicycle is green"}', 1, '2026-03-18 17:00:00.108711', 'SUCCESS', 'I will remember that.', 'Remember · My bicycle is green', '', 0, '{"name": "take_memory_back", "args": {"id": 7}}', NULL);
INSERT INTO tool_executions VALUES (21, 32, 'cancel_reminder', '{"text": "ferns", "only_next": true}', 1, '2026-03-18 17:00:00.137559', 'SUCCESS', 'Skipped “water the ferns” Monday 23 March at 09:00. It is next due Monday 30 March at 09:00.', 'Cancel the reminder “ferns”', '', 0, '{"name": "set_next_time", "args": {"id": 1, "due_at": "2026-03-23T08:00:00+00:00"}}', NULL);
INSERT INTO tool_executions VALUES (22, 33, 'cancel_reminder', '{"text": "passport"}', 1, '2026-03-18 17:00:00.153419', 'SUCCESS', 'Cancelled “renew the passport”.', 'Cancel the reminder “passport”', '', 0, '{"name": "set_reminders_canceled", "args": {"ids": [3], "canceled": false}}', NULL);
INSERT INTO tool_executions VALUES (23, 34, 'finish_reminder', '{"id": 5}', 1, '2026-03-18 17:00:00.173341', 'SUCCESS', 'Done.', 'Mark as done', '', 0, '{"name": "ring_again", "args": {"id": 5, "rang_at": "2026-03-17T09:10:06.735030+00:00"}}', NULL);
INSERT INTO tool_executions VALUES (24, 36, 'add_to_list', '{"list_name": "shopping", "items": ["tent pegs"]}', 1, '2026-03-18 17:00:02.232509', 'SUCCESS', 'Added tent pegs to your shopping list.', 'Add to the shopping list · tent pegs', '', 0, '{"name": "set_items_removed", "args": {"ids": [5], "removed": true}}', NULL);

CREATE TABLE llm_responses (
	llm_response_id INTEGER NOT NULL, 
	llm_request_id INTEGER NOT NULL, 
	response_text TEXT NOT NULL, 
	suggested_tool TEXT, 
	suggested_tool_args JSON, 
	finish_reason TEXT, 
	received_at DATETIME NOT NULL, 
	CONSTRAINT pk_llm_responses PRIMARY KEY (llm_response_id), 
	CONSTRAINT fk_llm_responses_llm_request_id FOREIGN KEY(llm_request_id) REFERENCES llm_requests (llm_request_id) ON DELETE CASCADE, 
	CONSTRAINT uq_llm_responses_llm_request_id UNIQUE (llm_request_id)
);
INSERT INTO llm_responses VALUES (1, 1, 'Try something new.', NULL, NULL, 'stop', '2026-03-16 09:00:05.521812');
INSERT INTO llm_responses VALUES (2, 2, 'Try something new.', NULL, NULL, 'stop', '2026-03-16 09:00:06.315172');
INSERT INTO llm_responses VALUES (3, 3, 'Try something new.', NULL, NULL, 'stop', '2026-03-17 09:00:00.906900');
INSERT INTO llm_responses VALUES (4, 4, 'Try something new.', NULL, NULL, 'stop', '2026-03-17 09:00:01.681777');
INSERT INTO llm_responses VALUES (5, 5, 'Try something new.', NULL, NULL, 'stop', '2026-03-18 09:00:02.110949');
INSERT INTO llm_responses VALUES (6, 6, 'Try something new.', NULL, NULL, 'stop', '2026-03-18 09:00:03.462968');
INSERT INTO llm_responses VALUES (7, 7, '', 'show_lab_results', '{"marker": "LDL"}', 'tool_calls', '2026-03-18 09:00:04.717017');
INSERT INTO llm_responses VALUES (8, 8, 'The model''s answer is not shown, because it seemed to hold a verdict and a treatment. I can show lab results with the lab''s own ranges, and say what a marker is. What they mean for you is a question for your clinician.', NULL, NULL, 'stop', '2026-03-18 09:00:04.717028');
INSERT INTO llm_responses VALUES (9, 9, 'Forty minutes [1].', NULL, NULL, 'stop', '2026-03-18 09:00:11.539421');
INSERT INTO llm_responses VALUES (10, 10, 'Check the key.', NULL, NULL, 'stop', '2026-03-18 14:00:02.117498');
INSERT INTO llm_responses VALUES (11, 12, 'Walruses thrive on teamwork.', NULL, NULL, 'stop', '2026-03-18 14:00:04.646050');
INSERT INTO llm_responses VALUES (12, 13, 'Take the ferry to Skye.', NULL, NULL, 'stop', '2026-03-18 17:00:01.279404');
INSERT INTO llm_responses VALUES (13, 14, 'About half an hour.', NULL, NULL, 'stop', '2026-03-18 17:00:03.615372');

CREATE TABLE list_items (
	item_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	list_name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	removed_at DATETIME, 
	CONSTRAINT fk_list_items_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO list_items VALUES (1, 1, 'shopping', 'oat milk', '2026-03-17 09:00:07.506074', NULL);
INSERT INTO list_items VALUES (2, 1, 'shopping', 'lemons', '2026-03-17 09:00:07.506084', '2026-03-17 09:00:08.123046');
INSERT INTO list_items VALUES (3, 1, 'shopping', 'rye flour', '2026-03-17 09:00:07.506089', NULL);
INSERT INTO list_items VALUES (4, 1, 'shopping', 'caviar', '2026-03-17 09:00:08.733262', '2026-03-17 09:00:09.341962');
INSERT INTO list_items VALUES (5, 1, 'shopping', 'tent pegs', '2026-03-18 17:00:02.218282', NULL);

CREATE TABLE mcp_servers (
	server_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	place TEXT NOT NULL, 
	launch JSON, 
	tools JSON NOT NULL, 
	problem TEXT NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_mcp_servers PRIMARY KEY (server_id), 
	CONSTRAINT fk_mcp_servers_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_mcp_servers_name UNIQUE (name)
);
INSERT INTO mcp_servers VALUES (1, 1, 'notes', 'python', '{"command": "python", "args": ["/home/robin/assistant/tests/support/mcp_server.py"]}', '[{"name": "save_note", "description": "Save a note in the notebook.", "schema": {"type": "object", "properties": {"text": {"type": "string"}, "times": {"default": 1, "type": "integer"}, "tag": {"default": "", "type": "string"}}, "required": ["text"]}}, {"name": "die", "description": "", "schema": {"type": "object", "properties": {}}}, {"name": "hang", "description": "", "schema": {"type": "object", "properties": {}}}, {"name": "fail", "description": "", "schema": {"type": "object", "properties": {}}}]', '', '2026-03-16 09:00:03.234176');

CREATE TABLE reminders (
	reminder_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	timer_seconds INTEGER, 
	due_at DATETIME, 
	repeat TEXT, 
	first_on_clock DATETIME, 
	snoozed_until DATETIME, 
	rang_at DATETIME, 
	was_missed BOOLEAN NOT NULL, 
	canceled_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_reminders_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO reminders VALUES (1, 1, 'water the ferns', NULL, '2026-03-30 07:00:00.000000', 'every Monday', '2026-03-23 09:00:00.000000', NULL, NULL, 0, NULL, '2026-03-17 09:00:02.278219');
INSERT INTO reminders VALUES (2, 1, 'take the tablets', NULL, '2026-03-19 07:00:00.000000', 'every day', '2026-03-18 08:00:00.000000', '2026-03-18 10:00:00.062645', NULL, 1, NULL, '2026-03-17 09:00:02.885439');
INSERT INTO reminders VALUES (3, 1, 'renew the passport', NULL, '2026-06-01 08:00:00.000000', NULL, NULL, NULL, NULL, 0, '2026-03-18 17:00:00.145625', '2026-03-17 09:00:03.576738');
INSERT INTO reminders VALUES (4, 1, 'call the plumber', NULL, '2026-03-18 14:00:00.000000', NULL, NULL, NULL, NULL, 0, '2026-03-17 09:00:05.895780', '2026-03-17 09:00:04.923993');
INSERT INTO reminders VALUES (5, 1, '', 600, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-03-17 09:00:06.738670');
INSERT INTO reminders VALUES (6, 1, 'put the bins out', NULL, NULL, NULL, NULL, NULL, '2026-03-17 18:00:00.000000', 1, NULL, '2026-03-17 09:00:09.996182');
INSERT INTO reminders VALUES (7, 1, 'Break', 300, '2026-03-18 14:05:00.949007', NULL, NULL, NULL, NULL, 0, NULL, '2026-03-18 14:00:00.953581');

CREATE TABLE outbound_requests (
	request_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	sent_at DATETIME NOT NULL, 
	destination TEXT NOT NULL, 
	purpose TEXT NOT NULL, 
	categories JSON NOT NULL, 
	sent_bytes INTEGER NOT NULL, 
	received_bytes INTEGER
);
INSERT INTO outbound_requests VALUES (1, '2026-03-16 09:00:01.374597', 'notes (a program on this machine)', 'Listing MCP tools', '[]', 2, NULL);
INSERT INTO outbound_requests VALUES (2, '2026-03-18 14:00:04.606658', '127.0.0.1:1', 'Asking the model', '["CHATS"]', 558, 198);

CREATE TABLE activity_spans (
	span_id INTEGER NOT NULL, 
	app TEXT NOT NULL, 
	title TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME NOT NULL, 
	CONSTRAINT pk_activity_spans PRIMARY KEY (span_id)
);
INSERT INTO activity_spans VALUES (1, 'Code', 'report.md', '2026-03-18 11:00:00.052423', '2026-03-18 11:30:00.052423');
INSERT INTO activity_spans VALUES (2, 'Firefox', 'Manual', '2026-03-18 11:30:00.052423', '2026-03-18 11:49:50.052423');
INSERT INTO activity_spans VALUES (3, 'Code', 'report.md', '2026-03-18 14:00:00.116006', '2026-03-18 14:00:00.911046');

CREATE TABLE emotion_baselines (
	source TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	mean DOUBLE NOT NULL, 
	variance DOUBLE NOT NULL, 
	leeway DOUBLE NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_emotion_baselines PRIMARY KEY (source)
);
INSERT INTO emotion_baselines VALUES ('rhythm', 0, 0.0, 0.0, 1.0, '2026-03-18 14:00:01.044905');

CREATE TABLE attachments (
	attachment_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_attachments PRIMARY KEY (attachment_id), 
	CONSTRAINT fk_attachments_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE
);
INSERT INTO attachments VALUES (1, 35, 'FILE', 'packing.txt', 'Tent, stove and two lanterns.', '2026-03-18 17:00:01.278654');

CREATE TABLE proactive_message_log (
	nudge_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	"trigger" TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	shown_at DATETIME NOT NULL, 
	breakpoint VARCHAR(32) NOT NULL, 
	is_question BOOLEAN NOT NULL, 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	why TEXT NOT NULL, 
	offer JSON NOT NULL, 
	outcome VARCHAR(32), 
	answered_at DATETIME, 
	is_cleared BOOLEAN NOT NULL, 
	is_forgiven BOOLEAN NOT NULL, 
	CONSTRAINT fk_proactive_message_log_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO proactive_message_log VALUES (1, 1, 'long_stretch', '', '2026-03-18 14:00:00.116560', 'LULL', 0, 'Time for a break?', 'You have been at it for 1 h 40 min.', 'You have had no break of five minutes since 13:19, 1 h 40 min ago.', '{"label": "Take 5 minutes", "request": "Time a break of five minutes", "calls": [{"name": "start_timer", "args": {"seconds": 300, "label": "Break"}}], "measure": 100.16721628333335}', 'ACCEPTED', '2026-03-18 14:00:00.925248', 0, 0);

CREATE TABLE job_runs (
	run_id INTEGER NOT NULL, 
	job TEXT NOT NULL, 
	item TEXT NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	attempts INTEGER NOT NULL, 
	error TEXT NOT NULL, 
	retry_at DATETIME, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_job_runs PRIMARY KEY (run_id), 
	CONSTRAINT uq_job_runs_job_item UNIQUE (job, item)
);
INSERT INTO job_runs VALUES (2, 'tuning', '2026-03-18 4', 'DONE', 1, '', NULL, '2026-03-18 09:00:08.432142');
INSERT INTO job_runs VALUES (3, 'model_reads_entries', '4', 'FAILED', 2, 'The model gave no usable reading of an entry. The local one stands.', '2026-03-18 17:04:04.978110', '2026-03-18 17:00:04.978489');
INSERT INTO job_runs VALUES (4, 'preferences', '2026-03-18 37', 'DONE', 1, '', NULL, '2026-03-18 17:00:04.370709');

CREATE TABLE preference_rejections (
	"key" TEXT NOT NULL, 
	CONSTRAINT pk_preference_rejections PRIMARY KEY ("key")
);
INSERT INTO preference_rejections VALUES ('d3dbfdd20d10577e');

CREATE TABLE search_items (
	item_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	ref_id INTEGER NOT NULL, 
	thread INTEGER, 
	at INTEGER, 
	day INTEGER, 
	embedded_with TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT uq_search_items_kind_ref_id UNIQUE (kind, ref_id)
);
INSERT INTO search_items VALUES (1, 'journal', 1, 0, 1773087300, 739684, 'minilm-l6-v2');
INSERT INTO search_items VALUES (2, 'journal', 2, 0, 1773173700, 739685, 'minilm-l6-v2');
INSERT INTO search_items VALUES (3, 'journal', 3, 0, 1773260100, 739686, 'minilm-l6-v2');
INSERT INTO search_items VALUES (4, 'journal', 4, 0, 1773346500, 739687, 'minilm-l6-v2');
INSERT INTO search_items VALUES (5, 'journal', 5, 0, 1773432900, 739688, 'minilm-l6-v2');
INSERT INTO search_items VALUES (6, 'journal', 6, 0, 1773514800, 739689, 'minilm-l6-v2');
INSERT INTO search_items VALUES (7, 'journal', 7, 0, 1773651603, 739691, 'minilm-l6-v2');
INSERT INTO search_items VALUES (11, 'memory', 2, NULL, 1773651603, 739691, 'minilm-l6-v2');
INSERT INTO search_items VALUES (13, 'memory', 3, NULL, 1773651604, 739691, 'minilm-l6-v2');
INSERT INTO search_items VALUES (15, 'memory', 4, NULL, 1773651604, 739691, 'minilm-l6-v2');
INSERT INTO search_items VALUES (17, 'chat', 5, 5, 1773651604, 739691, 'minilm-l6-v2');
INSERT INTO search_items VALUES (18, 'chat', 6, 6, 1773651605, 739691, 'minilm-l6-v2');
INSERT INTO search_items VALUES (19, 'chat', 7, 7, 1773738000, 739692, 'minilm-l6-v2');
INSERT INTO search_items VALUES (20, 'chat', 8, 8, 1773738000, 739692, 'minilm-l6-v2');
INSERT INTO search_items VALUES (33, 'draft', 1, NULL, 1773738011, 739692, 'minilm-l6-v2');
INSERT INTO search_items VALUES (35, 'wiki', 1, NULL, 1773738011, 739692, 'minilm-l6-v2');
INSERT INTO search_items VALUES (37, 'chat', 22, 21, 1773824401, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (38, 'chat', 23, 22, 1773824402, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (39, 'chat', 24, 23, 1773824403, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (40, 'source', 1, NULL, 1772449200, 739677, 'minilm-l6-v2');
INSERT INTO search_items VALUES (41, 'source', 2, NULL, 1773054000, 739684, 'minilm-l6-v2');
INSERT INTO search_items VALUES (42, 'source', 3, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (43, 'source', 4, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (44, 'source', 5, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (45, 'source', 6, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (46, 'source', 7, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (47, 'source', 8, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (48, 'source', 9, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (49, 'source', 10, NULL, 1773824404, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (50, 'source', 11, NULL, 1773817205, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (51, 'source', 12, NULL, 1773817205, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (52, 'source', 13, NULL, 1773817205, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (53, 'daily_review', 1, NULL, 1773097140, 739684, 'minilm-l6-v2');
INSERT INTO search_items VALUES (54, 'daily_review', 2, NULL, 1773183540, 739685, 'minilm-l6-v2');
INSERT INTO search_items VALUES (55, 'daily_review', 3, NULL, 1773269940, 739686, 'minilm-l6-v2');
INSERT INTO search_items VALUES (56, 'daily_review', 4, NULL, 1773356340, 739687, 'minilm-l6-v2');
INSERT INTO search_items VALUES (57, 'daily_review', 5, NULL, 1773442740, 739688, 'minilm-l6-v2');
INSERT INTO search_items VALUES (58, 'daily_review', 6, NULL, 1773529140, 739689, 'minilm-l6-v2');
INSERT INTO search_items VALUES (59, 'daily_review', 7, NULL, 1773701940, 739691, 'minilm-l6-v2');
INSERT INTO search_items VALUES (60, 'weekly_review', 1, NULL, 1773615540, 739690, 'minilm-l6-v2');
INSERT INTO search_items VALUES (62, 'memory', 6, NULL, 1773824407, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (64, 'chat', 25, 24, 1773824410, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (65, 'wiki', 4, NULL, 1773824407, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (67, 'chat', 27, 26, 1773842401, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (68, 'chat', 28, 27, 1773842402, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (69, 'chat', 29, 28, 1773842403, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (70, 'journal', 8, 0, 1773853200, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (71, 'memory', 7, NULL, 1773853200, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (72, 'chat', 35, 29, 1773853200, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (74, 'chat', 37, 29, 1773853202, 739693, 'minilm-l6-v2');
INSERT INTO search_items VALUES (75, 'daily_review', 9, NULL, 1773874740, 739693, 'minilm-l6-v2');

CREATE TABLE soul_narrative (
	section TEXT NOT NULL, 
	text TEXT NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_soul_narrative PRIMARY KEY (section)
);
INSERT INTO soul_narrative VALUES ('Work', 'I build tide gauges.', '2026-03-18 09:00:12.322776');

CREATE TABLE daily_reviews (
	review_date DATE NOT NULL, 
	mood DOUBLE, 
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	review_text TEXT DEFAULT '' NOT NULL, 
	model TEXT DEFAULT '' NOT NULL, 
	prompt_version TEXT DEFAULT '' NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	error_message TEXT, 
	delivered_at DATETIME, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT fk_daily_reviews_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_daily_reviews_review_date_user_id UNIQUE (review_date, user_id)
);
INSERT INTO daily_reviews VALUES ('2026-03-09', 0.0, 1, 1, '1 entry, about home and leisure.

#### Themes

- **Home and leisure**: “Baked sourdough and read a novel in the garden.”', 'scripted', 'review-1', 'DONE', NULL, NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.735236');
INSERT INTO daily_reviews VALUES ('2026-03-10', -0.85, 2, 1, '1 entry, about work.

#### How it felt

- **Nervousness**: “Back at work, and I feel anxious about the release.”

#### What you did

- **Working late**: “Worked late.”', 'scripted', 'review-1', 'DONE', NULL, '2026-03-18 09:00:12.373241', '2027-01-01 03:10:06', '2026-03-18 09:00:12.374348');
INSERT INTO daily_reviews VALUES ('2026-03-11', -0.71, 3, 1, '1 entry, about health.

#### How it felt

- **Sadness**: “My knee has a strange pain.”

#### What you did

- **Exercise**: “Went for a run in the rain.”', 'scripted', 'review-1', 'DONE', NULL, NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.456118');
INSERT INTO daily_reviews VALUES ('2026-03-12', -0.85, 4, 1, '1 entry, about money and home.

#### How it felt

- **Anger**: “I was furious.”

#### What you did

- **Arguing**: “Argued with my landlord about the rent.”', 'word lists and the emotion classifier', 'review-1', 'DONE', NULL, NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:07.467908');
INSERT INTO daily_reviews VALUES ('2026-03-13', -0.85, 5, 1, '1 entry, about sleep and money.

#### How it felt

- **Nervousness**: “Worried about money.”
- **Security (lacking)**: “Worried about money”
- **Rest (lacking)**: “Couldn''t sleep.”

#### For tomorrow

- **Security** was left open', 'scripted', 'review-1', 'DONE', NULL, NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.196771');
INSERT INTO daily_reviews VALUES ('2026-03-14', 0.85, 6, 1, '1 entry, about family, learning and leisure.

#### How it felt

- **Joy**: “I was so happy.”

#### Themes

- **Family, learning and leisure**: “Piano lesson, and lunch with Mum.”', 'scripted', 'review-1', 'DONE', NULL, NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.027869');
INSERT INTO daily_reviews VALUES ('2026-03-16', 0.0, 7, 1, '1 entry.

#### In your words

- “Saw a heron at Zoë''s café 🙂 It didn''t move. 静かな朝。”', 'scripted', 'review-1', 'DONE', NULL, NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:08.903515');
INSERT INTO daily_reviews VALUES ('2026-03-18', 0.0, 9, 1, '1 entry.

#### In your words

- “Mended the lantern.”', 'scripted', 'review-1', 'DONE', NULL, NULL, '2027-01-01 03:10:43', '2026-03-18 17:00:04.938624');

CREATE TABLE journal_entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	source_message_id TEXT, 
	fingerprint TEXT, 
	raw_text TEXT NOT NULL, 
	received_at DATETIME NOT NULL, 
	utc_offset_minutes INTEGER NOT NULL, 
	local_date DATE NOT NULL, 
	is_starred BOOLEAN NOT NULL, 
	source_changed_at DATETIME, 
	edited_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_journal_entries_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO journal_entries VALUES (1, 1, 'jrnl', NULL, 'f6803345424eca1a9f4daa17b34bc2861', 'Baked sourdough and read a novel in the garden.', '2026-03-09 20:15:00.000000', 60, '2026-03-09', 0, NULL, NULL, '2026-03-16 09:00:03.607042');
INSERT INTO journal_entries VALUES (2, 1, 'jrnl', NULL, '4edc7c7555614937dc556edec546d7881', 'Back at work, and I feel anxious about the release. Worked late.', '2026-03-10 20:15:00.000000', 60, '2026-03-10', 0, NULL, NULL, '2026-03-16 09:00:03.607056');
INSERT INTO journal_entries VALUES (3, 1, 'jrnl', NULL, '2fea36216a517ebb82f0514a685597d21', 'Went for a run in the rain. My knee has a strange pain.', '2026-03-11 20:15:00.000000', 60, '2026-03-11', 0, NULL, NULL, '2026-03-16 09:00:03.607061');
INSERT INTO journal_entries VALUES (4, 1, 'jrnl', NULL, '5a8ce47c86add6e5291083f7316ee3771', 'Argued with my landlord about the rent. I was furious.', '2026-03-12 20:15:00.000000', 60, '2026-03-12', 0, NULL, NULL, '2026-03-16 09:00:03.607065');
INSERT INTO journal_entries VALUES (5, 1, 'jrnl', NULL, '842d22bd6c3c0db021fc2473008b67c01', 'Couldn''t sleep. Worried about money.', '2026-03-13 20:15:00.000000', 60, '2026-03-13', 0, NULL, NULL, '2026-03-16 09:00:03.607068');
INSERT INTO journal_entries VALUES (6, 1, 'Day One', '5B1E0C1A9D0F4C7B8A3E2F6D4C1B0A99', 'ca0c51d8357c6267472fbd510b6838811', 'Piano lesson, and lunch with Mum. I was so happy.', '2026-03-14 19:00:00.000000', 60, '2026-03-14', 1, '2026-03-15 08:00:00.000000', NULL, '2026-03-16 09:00:03.620800');
INSERT INTO journal_entries VALUES (7, 1, 'command line', NULL, NULL, 'Saw a heron at Zoë''s café 🙂
It didn''t move. 静かな朝。', '2026-03-16 09:00:03.681112', 60, '2026-03-16', 0, NULL, '2026-03-16 09:00:03.741346', '2026-03-16 09:00:03.682538');
INSERT INTO journal_entries VALUES (8, 1, 'command', NULL, NULL, 'Mended the lantern.', '2026-03-18 17:00:00.050839', 60, '2026-03-18', 0, NULL, NULL, '2026-03-18 17:00:00.052122');

CREATE TABLE search_embeddings (
	embedding_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	dimensions INTEGER NOT NULL, 
	signs BLOB NOT NULL, 
	vector BLOB NOT NULL, 
	CONSTRAINT pk_search_embeddings PRIMARY KEY (embedding_id), 
	CONSTRAINT fk_search_embeddings_item_id FOREIGN KEY(item_id) REFERENCES search_items (item_id) ON DELETE CASCADE
);
INSERT INTO search_embeddings VALUES (1, 11, 'minilm-l6-v2', 384, X'B5A0917ECBDFE47D18FB0BF0D75C3A1A596390CF51AA862598D51E51AD4BC5945714A1844E4F38D0FD02D477A086DEB8', X'20FB2E0AFF03DE060AF11A81B2E4E8EF15FCE60AF1F0B10EE3162B0B0B0D23DB082DFAD620D91C551200D2091D1E140D373304F4F71EF1F8FB5B121B4910BA08FCF6D04816D0E3ED2E1E2C341BEA3209F1F2C3D82BE43E2E15220C39C7FAE3E7083BD66BF6372A2BD32FDB070204E5F7E4EF182D0CDE40DEEEFBEE220BE11A00E80AFE3204FFD105DB0610E6CAED0B4539FAC715E596E5FB001CEAA149040D3BFB01EA27E8D8F60505F40CFA34D62BE64EC9CAB3AD3212F6CAFA21E3ED1AF23B18E1F61933D8FCFF4A08B715F414CC29DDEFF01569390EF5DE1EC50EF8CBE80003AE12E7071FE328FD18D0BE3AEF37010502FADCFA13E1320AC5EA34E402F1E7D90DE332EE1D2130E4D7E521EF1700FF19D945F7BFECE6232EBAC9EFFE19D000F403C6FE072319E40005D9EE30572208EBF7140B25ECE9D80523E71EEAC7D8001C0F382D1406F71DDEE8DCFDFBE31FE22F10FB34CC34F2E7F6052A1DC00B123727D90FF8D3EAB3C503DBF7E9FD1608C90315EF192E140FFD22E01C1A2300D5E5');
INSERT INTO search_embeddings VALUES (2, 13, 'minilm-l6-v2', 384, X'F3C0C7F1BFAFBE1495E8038C768B2870716740A3270BFE9D18CD84DC9263E572105EE9360D581AB8B216A5F37571FF38', X'07100F06CAF0263E1E1AF6CFE4EFF9DB0915F4C0F14B010103082502F28FE72100F90308531D481F1FB934DC2F05051439F71618041402FCE5EDF40FE137E60027EAD90DEA3FA805231F14C34AF6FCBCCDFEF7F4EFFA283E05E4DEEF0625C7E4D5060E33DD0C2DE213FADEFF36F40833C8F509EF2EDAAEDCEA1C043388C9F900D90C131600EBC307F10E25EDD4340019F711C1E6FFF3EBFB05002BF3D1E57F04FEDD02DFE9363B03C1DDF9D624DA1D273012212427490DF601FF003C053CF11CB2FFFD0709EEDDC33E04F1E60B3CC90534CBBFE3EE45E4ED0832D01E3900F4005CF9DA04F1BB65EDB82E13F6FAF90D01413624B5D464D613FB03367696C20BC3DDD9F01BC4F9F4EBB61AD212131C1BCA181336F811C1D156E1E5150BDE083DD5E9ACCBE23E07F624F42CCE1708F4C7DDD8D8DE150BF907F521EF07262AFDFC001ADD242DEAE219D6BDD6EF14EF3B3FEF31F408F1F20EE12220097235F4E32664F4184508BA1ECA0CFD522307A9EBF00C280B1D091C132011EBDD072C2BCAF08B');
INSERT INTO search_embeddings VALUES (3, 15, 'minilm-l6-v2', 384, X'56DE45A20BB1D1825B4E17E01E83F452B29D7C4D60DB90D90ACECA9DABDEAFB66DB6D0263CE45F04F4E306D74B4B0E29', X'A710FD0DF51F29EE0606CC1826190CF6CD12FBFAE03EEC3714F52EECE6E90DFCFFFEE1F722F70F1015EF1130DFFCEA032813E804CDD3EA320BB7F8E8BFFE1EBCF905F41121EB2C41E605D1F5051379E8EAC6C60FC3360F11220F08E7C0D2E5FCD4E59D4D0A23468C12D4F5C0E1C52D250141083FE231FCE9E838FD4EEFE5100018E6183700E943B40AB1EF091303FC23EB0B1F242F04D2BBE201EBC40C21FA2CFB1420D7DDF3D8D94F01ED5A37F92D0B3AD8E615F7DFD2CA082CFD070FCCCD2DA4B6DBFD06E633B21E21DCF058241FC2050BD1F145F05CBB0BE5C50B0A09FA0020DE16FC20BA084B150CFE110D033ABC40F50CCB270C0A5024F70C39E60F56ECCF1F16C55912F11E0DD40B39F91D49E1050CF111AFFCFDEBDCE452F2B12013E6FDD410121148C5D4042A0AFBEA12E8F1DB0CBA2529206B19F9F9D8C0FC1ED7000D37193BF52CD7E20E0C23F5FDF3272EE0FAFFB4FE100E000338D732DD7F2706D009F9EB10F13904F21EE3FE03EE1502DAE9D7F80F4735FFDEB113F83BB6950D');
INSERT INTO search_embeddings VALUES (4, 17, 'minilm-l6-v2', 384, X'A6C2E15313F2DD6D793E455B1F727FD4F95B2120641A14CD5BFA921FB8CC757F983F0187E10D8F76D00F962F88421770', X'1C920BCA9D3832DC0D00A8FACDD82BFB7F3301E5B0F0EC02BD1AF32DCADD1749D8E2BE25F7FE2A1E0F4A1913E4FA08F8552FD9091B10FC01B95227C80401F90BEE021B0C22F7FA23AA0011250F080AE1F416FEB3E008DB42EF1CDF1427FF141CE5D9F650140F3029F3120F43FCF53BF2EF08100F3223043E282FBC17BD4BEF00150E48310FFCD814D119FB2206EE3306F6EC0EE8B7F9FC05F2FB35B1C2E9F8F1EF151AF3EB13F4CFF1FBAA2421F618D5E5F9F220F425E6D62532D8FC3804F332F632FE27349B1F082B54160D18870EC70AAAA40EC5F606D5CEDC9A0F202F09001CEC011B2000E9FE121CFDDE121BFBF7D80B1822D961E422E81C031B0469581821ACFC0F40C8F6F9ACD911382146102DB0EFF6F9DEEDD81811E5F5D9DE2D080116182DFAFFDED113FCFFDAE40B1EFE3B28FAC1FD2F4E0508C31C1B2300211300240BE713CBEFDCD0B39DE2933B2F551612C6D130FE1255B4BFB011C30826043312ECBEFE51C3F6F8B63EE6EED69F4DBEE9E7F23BF009541C91660409E8E7B9C8');
INSERT INTO search_embeddings VALUES (5, 18, 'minilm-l6-v2', 384, X'3390E24398FAC3783DD159CD160B99503C8675ECF353ECECD66EB5ED1901C76603345225552E494E91B597EF5F757DA7', X'F9D01A0BE9DE150421C8FE00EDCDE4EE5A0C1CFBDBDA04EEC20EF8E4BCBC092716EDE80344D6FED8223C180B03D12AFA2F0BDEECDAD31214ED1C1A0205F6E0F1E2E34211082ED42D082AE633D4C3E427DD27F3420BDBE01B1813E6E3113AE919D4A1F904CB143CFADFDCE5EF21FA074E2AE2BA0D74E6CD06B91BC53FD8F9DE00FEE3614D1F19E3DD43F2FFB8F11400CBEA373802CB16E729204B30F70D0AEBE517360201CAFA1A01CF06E42CEEC90D59103201F31646C9F4002A1ED00041F3F3062D9D0DF71C14F6E61E36CD150B0CF149B1020EC037B24B470A0FDB064CC900F8F7E3391EED9920C1B7F3FAE6F7F04E574AD4FCA5431113EA2245DEB8103CEBE0B5F4D6DFA60319BFFA5A27FD07F6CBDF2AD743FFB737D3FCB90BC5CA06F22CEA28F119E723E913F8FA42F50C2417ECDA02E5C61DF4BC19EF6CE9F41146590027D6D447EBDEB33B01DA0940D931DD2257CBD716812B060E640439EB38130B04930ACC2C29020D07CD020835B026FB06C51B280E0805C63F3DEA01E8DC09031E');
INSERT INTO search_embeddings VALUES (6, 19, 'minilm-l6-v2', 384, X'A6C2E15313F2DD6D793E455B1F727FD4F95B2120641A14CD5BFA921FB8CC757F983F0187E10D8F76D00F962F88421770', X'1C920BCA9D3832DC0D00A8FACDD82BFB7F3301E5B0F0EC02BD1AF32DCADD1749D8E2BE25F7FE2A1E0F4A1913E4FA08F8552FD9091B10FC01B95227C80401F90BEE021B0C22F7FA23AA0011250F080AE1F416FEB3E008DB42EF1CDF1427FF141CE5D9F650140F3029F3120F43FCF53BF2EF08100F3223043E282FBC17BD4BEF00150E48310FFCD814D119FB2206EE3306F6EC0EE8B7F9FC05F2FB35B1C2E9F8F1EF151AF3EB13F4CFF1FBAA2421F618D5E5F9F220F425E6D62532D8FC3804F332F632FE27349B1F082B54160D18870EC70AAAA40EC5F606D5CEDC9A0F202F09001CEC011B2000E9FE121CFDDE121BFBF7D80B1822D961E422E81C031B0469581821ACFC0F40C8F6F9ACD911382146102DB0EFF6F9DEEDD81811E5F5D9DE2D080116182DFAFFDED113FCFFDAE40B1EFE3B28FAC1FD2F4E0508C31C1B2300211300240BE713CBEFDCD0B39DE2933B2F551612C6D130FE1255B4BFB011C30826043312ECBEFE51C3F6F8B63EE6EED69F4DBEE9E7F23BF009541C91660409E8E7B9C8');
INSERT INTO search_embeddings VALUES (7, 20, 'minilm-l6-v2', 384, X'3390E24398FAC3783DD159CD160B99503C8675ECF353ECECD66EB5ED1901C76603345225552E494E91B597EF5F757DA7', X'F9D01A0BE9DE150421C8FE00EDCDE4EE5A0C1CFBDBDA04EEC20EF8E4BCBC092716EDE80344D6FED8223C180B03D12AFA2F0BDEECDAD31214ED1C1A0205F6E0F1E2E34211082ED42D082AE633D4C3E427DD27F3420BDBE01B1813E6E3113AE919D4A1F904CB143CFADFDCE5EF21FA074E2AE2BA0D74E6CD06B91BC53FD8F9DE00FEE3614D1F19E3DD43F2FFB8F11400CBEA373802CB16E729204B30F70D0AEBE517360201CAFA1A01CF06E42CEEC90D59103201F31646C9F4002A1ED00041F3F3062D9D0DF71C14F6E61E36CD150B0CF149B1020EC037B24B470A0FDB064CC900F8F7E3391EED9920C1B7F3FAE6F7F04E574AD4FCA5431113EA2245DEB8103CEBE0B5F4D6DFA60319BFFA5A27FD07F6CBDF2AD743FFB737D3FCB90BC5CA06F22CEA28F119E723E913F8FA42F50C2417ECDA02E5C61DF4BC19EF6CE9F41146590027D6D447EBDEB33B01DA0940D931DD2257CBD716812B060E640439EB38130B04930ACC2C29020D07CD020835B026FB06C51B280E0805C63F3DEA01E8DC09031E');
INSERT INTO search_embeddings VALUES (8, 37, 'minilm-l6-v2', 384, X'A6C2E15313F2DD6D793E455B1F727FD4F95B2120641A14CD5BFA921FB8CC757F983F0187E10D8F76D00F962F88421770', X'1C920BCA9D3832DC0D00A8FACDD82BFB7F3301E5B0F0EC02BD1AF32DCADD1749D8E2BE25F7FE2A1E0F4A1913E4FA08F8552FD9091B10FC01B95227C80401F90BEE021B0C22F7FA23AA0011250F080AE1F416FEB3E008DB42EF1CDF1427FF141CE5D9F650140F3029F3120F43FCF53BF2EF08100F3223043E282FBC17BD4BEF00150E48310FFCD814D119FB2206EE3306F6EC0EE8B7F9FC05F2FB35B1C2E9F8F1EF151AF3EB13F4CFF1FBAA2421F618D5E5F9F220F425E6D62532D8FC3804F332F632FE27349B1F082B54160D18870EC70AAAA40EC5F606D5CEDC9A0F202F09001CEC011B2000E9FE121CFDDE121BFBF7D80B1822D961E422E81C031B0469581821ACFC0F40C8F6F9ACD911382146102DB0EFF6F9DEEDD81811E5F5D9DE2D080116182DFAFFDED113FCFFDAE40B1EFE3B28FAC1FD2F4E0508C31C1B2300211300240BE713CBEFDCD0B39DE2933B2F551612C6D130FE1255B4BFB011C30826043312ECBEFE51C3F6F8B63EE6EED69F4DBEE9E7F23BF009541C91660409E8E7B9C8');
INSERT INTO search_embeddings VALUES (9, 38, 'minilm-l6-v2', 384, X'3390E24398FAC3783DD159CD160B99503C8675ECF353ECECD66EB5ED1901C76603345225552E494E91B597EF5F757DA7', X'F9D01A0BE9DE150421C8FE00EDCDE4EE5A0C1CFBDBDA04EEC20EF8E4BCBC092716EDE80344D6FED8223C180B03D12AFA2F0BDEECDAD31214ED1C1A0205F6E0F1E2E34211082ED42D082AE633D4C3E427DD27F3420BDBE01B1813E6E3113AE919D4A1F904CB143CFADFDCE5EF21FA074E2AE2BA0D74E6CD06B91BC53FD8F9DE00FEE3614D1F19E3DD43F2FFB8F11400CBEA373802CB16E729204B30F70D0AEBE517360201CAFA1A01CF06E42CEEC90D59103201F31646C9F4002A1ED00041F3F3062D9D0DF71C14F6E61E36CD150B0CF149B1020EC037B24B470A0FDB064CC900F8F7E3391EED9920C1B7F3FAE6F7F04E574AD4FCA5431113EA2245DEB8103CEBE0B5F4D6DFA60319BFFA5A27FD07F6CBDF2AD743FFB737D3FCB90BC5CA06F22CEA28F119E723E913F8FA42F50C2417ECDA02E5C61DF4BC19EF6CE9F41146590027D6D447EBDEB33B01DA0940D931DD2257CBD716812B060E640439EB38130B04930ACC2C29020D07CD020835B026FB06C51B280E0805C63F3DEA01E8DC09031E');
INSERT INTO search_embeddings VALUES (10, 39, 'minilm-l6-v2', 384, X'9DB59D23E0916835A8C25D75AC0EF4BE95EDB444BD8C5F5C0FF41B3EEFF717CB8B4C9CA528E31870057429137F0A8048', X'03DDF519120EEC6808B82B01D014BD1328B2D9171632FB4FE2F426CDFDE20104252838F8FFE8DFEE44ACF31CD2DDDD18F45324D503E0E3F9EEF4031DC20CD93219F210C703C2DFCA3410E0FCCBF848D5EC02CC3D1B16F129C60A4702C709E41C31FA32ED0813FBCFB0E2E8FF1D1416E022101B00EF06F0CC24EC0D021437290057B6EF26D423CE010C2A36E7253BB94408B1074DF647FEDCEA0FEEFACB13EBDF03DB06420A12FF0504DDE0E12E28BAC1A928E3321405080BDB40FD3F4D59DCE0E5EFA9CB101427284D330A1CD342F2DAE0FFFA1613F3080481B51407173D0C000A1613D21E020B1F1E1F5E4CBA580B2C9AACDA1BDF360E48330DE1C527CB141931F2F3D609BF051BDF13D7A51036F5D945F8F3362730E5C806FF01EAC72FEC18FCFB15DB21E2C5D7122250B8C300020EE0E2EC2A30D4D9DBF7180E1A9DFBEF00FEC2F5D5E90EF60BFC3A0244B111FEE6F5D823A608F4F830BBFBF101CCD82E37FA03213F0B0E3163C6C9FADF46B738FA05D5EDE3D8F0CEEAEC1CECB247F1FEEE');
INSERT INTO search_embeddings VALUES (11, 40, 'minilm-l6-v2', 384, X'702B1CDD3937E87992AA8BC3571DEAB56DD29AAE19D7B7D6A03D69680F4F9F6D5986A0C97C184AC2E9ABCDF111147919', X'F12F1606ECDDBCF8EBF000D511F10A2BF7D3F507200FD8E2160CFA050B2DE333C3F2093115DDFC05F2D0260CED0D0D0109110AB202E2F2FFF706201824F0C6041500F413F5BF19B30AEB0AF302F21CD412DCD1FF0BFA3217322BF400F8FB1343DB16F81AF8370201E5F8EC250303F119060810F709F313FD26F0040BDC0CEE00F1042CF52003E0151B0AF917FFF00ED531EFF51103C706E718EB23D41F1E0CE6E7F8D71607E2E2122419FA1BEE05160156FF070081062C25120EEF12E30626E60EFD03F1D2D3E8D5F7F00312300BEF24E72C18EF15FAFD1D000319FA25F2D300E6FEEEEE2F040E1CFB06F2EA2209040424EBF600332A1B06EE0905F60E02DD20FF15E02B29F1F01606E0D8F0DD0401F109F831FFE3EEF9F42A0DEDC820FAFC0BD8170803050FE5FEC5FED10612E0FDF2CA38E9E70FC40FE62801F4E0C6FE0B0019091EFE05EEFE1506FD0BFD23DF0A06060DE2D1151CF70B0E141439F8EBE909CECDE203DFEDFB1EF2F5E42AF11AF7FDF91D0B0D22EEFB4BCED9D30203FB0006');
INSERT INTO search_embeddings VALUES (12, 41, 'minilm-l6-v2', 384, X'78BB14DD518548F9F22A87DF5F11669FBDD6A8A698DBF7D6A27D51BC5D0A1F7C5947B6CA6F5842C6E2384DFC91156D0F', X'CC3503270BED9AE311DB312911BC1745D0DFDF21FB12DEE53F20990C1F42EB2DA90EF23EFAE8FB0E08BAFFE9F323FC02EC14F4C501E6E9DF12001C1C3FD4C80808180617ECAC12C8EFE318EB1BF824C122DED4F0F30312112B03FB2E2A2F2B59E319D7170F301113E3FAE81CBBDD0019FD042EDDF304130036EFF5180212030014F93E122705F3081E0EDE0DF911269632E646FD17D1F69E0CB151BFDC2726DB07E3E01C06F7D2EE180CDA1E11FF340E25090930810F3C151D0CE911EA1003C502F32300BCD413B2E1360A081333DE2EC234EF10ECEBEF0514F71D0D5007C500D701AE040D01FC1AEDF4EEFC08FF30F9FFD7D111231D2D2D001D0F04110DDCE2FF18E01B10BAC932F100DFDCDF0212122EF54119DC212BF8321FC4C116E00AFEE8060DD51014020BA302CE214CF2FAECB136E6F1D1AA2DCC2D08F8CEA2272A00072C25E600EE26EEFCE14A032794F8FBDD0AE5CF3505FA061C0714100E19FEFC04A8E435E6F6F130EFFFEA31F00BFA04EE070EF4550BED23B7CACFFF33150E21');
INSERT INTO search_embeddings VALUES (13, 42, 'minilm-l6-v2', 384, X'606D2449BA36C16DDAFA17A37F1CF084F95200FE43F0E397C89C71110EDD8F6DD8D6799842015BF6A3D6CF1F135D7917', X'AD1B09FFFDD1F5FBAA0115BC0541B83DF5FD0FEEC519FAEEEE1CEEEE09F2D22714E4333445FC01EFE6EF2E33CB0C09E12318EFCAF2C6F50CDA1D01EE4416CA18232AE652059F0EE311332A0606F916FDBCFCED2FE8022804520007E49BF32830CC31072508100604F6D0C6082003F8EC0C110913E8F6FAF13BFFD3E0E05EEE0008151D2D30F0FD29F70AE62DC2F116ACF2F5DFDBC3D7EDC826151B03312829FCE019F8FDD5DB05272F253410EEDDF0FE7F041CF2B4DD102607F6DB21DC3626221A0CF4EB03EEB1F40BE9EC210628E9CAE30C0020D5F6EA22FAF4D705F7C5C300E0ECF4DB240B35E31332EF141C26E3341DFFEBDB192E1218E80608C50D17D3311804D40645DED0DB090FE308D44512FCD11F031F21C2F01A0DE9CE0119DBD9EBD44BF2FFC4F91CFCF6CED9C6CFE2D709FA06FE2619D8001928350605A615050023EB10EED2FE1B680805CE0CE51821E40F1AB5BF36312414E8FFFB0C12041A23D6DBEF0DF1E50810B531D3181844E031ED1B1A1D2FFFF238CECCD914F9212D24');
INSERT INTO search_embeddings VALUES (14, 43, 'minilm-l6-v2', 384, X'C162ACB1DFA5BA54958873C543E93873796488A32F61FD1F448C855EB36CE5B0175EE5021D901AACBA5EE4FB64E1FF70', X'1029F8F7B4F8D02CDE160DC3D9E212D02AF506C60D07FEFD1AFD2F43F9D7BF263115DD124228282E35D11FE2FE12F92044FD15102EE508FBEB07FF04E72DD5EB28C5D317FC42C52609D1E2F54BE6F6A9E10E1D05CDF54E3D3A02F3FDEE0BB616F41DE9F3D6EF280B190104E91AE5FA34EEFA221B04FEC6E9FA07172395F72000F649170805E5E219E80239F5F24ADFE004FDE5E514E2D7D10FFE3BF6DEEE7320D6EB04B515463703E3011ECFEFF2F039624235293202ED0FD4E6F80F1C240A34AE08F7D2001AF4AC28C4ECDA563BF1FF14D6C6D6C91EFA20EE2EE0071C261A007FFA0E09E4D15118A60B0CE01407E4ED16291CE8D821C90102FB1D508DB5FBFAEBFFD432BA1F1525E700ED1202093ECA1D2228C7DB05EA1DF3EBDEFEF2FA38DFC5DAC5043E19E51711F7C009E8BBD9DACFC4CF1F0BF309E71AF909FB1836F60003DB354A01D715BADB02DE330D3310D3310B0BF4E701F8F6072B5A0A2EE60718FE1917FAA13EBAE71D170CF1BEF8B516182A231244080E20DA081344E9FECAAC');
INSERT INTO search_embeddings VALUES (15, 44, 'minilm-l6-v2', 384, X'794D12B93D3C422D90305BE75D53A695F8548AE640B2C306C1375A48D3DA4C44CDF67999862F9BFE45724C6FE51E0DBD', X'D529131C07F7FC03C306F9C00331EA30FAE0E310E3FB27F601D90E3703B9D518F8FF26102805FA17EBFC182F0F0FE6F5F305F8FAFCE022FDD0D516E91413C9161BFFD441EDD1F2EEF6EA2E08F1EAF2C4CA25F50604EB1117191034FD93092817C90DD5393A05F910E00BFD2EE8D7120202D80BFFF5040DEB18F2E907D422FC0001090B1D0FD9FFFAF118E62EEF1AF6A519FED7ED05E203E823051BF2F72D24FCD400C7E8FEDAE4D406F90D57F1D940EE4323EBEFC7FA1C0DF7D3FDFCE83404DD0720EDD9EBF0BD2AFCF20508FA281700DE19DB140AE646CCFC13DFF919D0F4001F20DF17F0EC1F35210BDD2214EE0DEAF120F1D51010EFE9E73FF9C1FC0CFFEA0535C5DE7F09E0420A271D29BA121BD5FA0D023402F4EE041FE3CC1918F3F70C34E4F7FBF42D03CFE2DB49DF31070D1809F5F02231FB2D151E130502160C1200EF10F4FBE90EF302CB01370BB1DF2FC7DC10E9DE1B36FDFBE32B14FB1033260D0E0801FDB609ED07EDEBEF072B4718F6C3FAE9FB1C3BED2703C1020F1604B60D');
INSERT INTO search_embeddings VALUES (16, 45, 'minilm-l6-v2', 384, X'690514B1CB20C35D51A24FD51F790EDA3D7F886C8957400648470EDB4B928FFA19165CBDBC36BB1029364CD926768DCD', X'B11605F92BF8FD04C8FFFAD4DF1ADC19F9E3FF61B915EEE114F33418CEA8C05E2407FFC31ED2020EC3F907FEA8D8EFF35A4B89F6FFCE330DE433F22B4E27DC55FE11BF2096DEF9332EB822F5CBA12CD0E51FC8EA27202015151DC91DC102B906F2FBC9344E3F1430E50B0C0A17F3E429F3E4CBC912134EC94707E4133FD32F00F0F410276020A425CC040B1B261E170A21EE88DE14B9D4EEEE3453ED1135DBFF07D3FDE440DDC605CC10F824A1035A15F934D5AFCCC5D9E6E8E4FCEEEC1220D9DE20CBEF0EE5DEF5FE0ED6E5DF100736EFE0FFD31F0351F50B46E51F28B00400E00BD6C905C95D5226DEBA00EAEF050002E4C3F50C23013D2415240014F601D2FEFAF63F31E1C22CFDF2EA2DBF0D10D7B92BEA2A2C0FFEFE26FD1C110D1AC2135FFA0920350ED9ADD7F45103F92408FA29C9222742DF1703EAE2FC0CFFEBF000C4D929FD02E3FC2BE4F60208EF012EE2FB1BD5E30733E8FD1947EB220DDFF134EDF722EADC410BE1ED0B052AEC444CBE13A6C9D9560BF416490EFAF23439811D');
INSERT INTO search_embeddings VALUES (17, 46, 'minilm-l6-v2', 384, X'6325E611FF30860D527E07C2D70822077914D1CF5072C7FD0D55535C8B8A05655854B38912031BF491D65C4D311F0DBF', X'AC0C11F7EDC61C10F10025A1FA27DF21190C21F6CC170EF1B0EDDF02FFCCFD7F181848273A301A0AE5CC1808DDDAE3DD28FED9B7EC0517EAC6F4EAF72012EB26F01EFA4EEB9023D6F56B3A3304061CC3F1F9F6FCF2190708322DC9D4F9D107F61640FC52F107100DC0E1EADC24F8F1DCE5E024EAEADE3CC0F6ECFFD8C0470900E428191D27E2E135CDEDE23AE20400FF3D2EC604E4ECD11F4A1FFBEC53203F05D213DA22F0BFBEF0F52C1024D5F911FC5B11E6E8A934092915240601064CED02FFB4EEB41629E023FC2EE31FDF0CB02AD516DB38D7F63006D910E3130713BD0012EEF6D010F7632B2BFADBE930EE08F9F6FBDFEFDB1DFD11EA2208E8B70DF734CF11C60F2DF1D5E8FE4DC02FCB18D6F707E40229ECBB07180FD5D8FC16D5DD56DCE3C913C8DB3CA1B1F1EFB6F6E40323DFE9ED4C04002A4C130E0505B936DF0001B9FE2DDAD4D63E072ED41DDE2B53F6FB22D112131BFCF7FA23F3E8001EEF2EF3FE3321E6F9ED21E1EEF2082346210CFFC7E2FC2703D51400CC110528034C0A');
INSERT INTO search_embeddings VALUES (18, 47, 'minilm-l6-v2', 384, X'6AE583417B078AAD1AFA1BC4373EC29C7D0289F6F035F7A4A1D1B871A9CF8570398D17EB13121FFC2E7ED5BD90D61038', X'EE3034F313F150E30D2938CCF414E33B41FFDDC4E1C35E1CD312CAF0E2C1002EEA110C212AE92019E3A7B7CEC2021E103DA1FD0000CE1BF611EB31F4592AD330EFC2BD160BB73FDD0703413B45E52BE8E4A3ED3E06F402082C13DE97E309F7FBCBF4044AC810060AEFD5180A01140DE7075CE7EDD0FF10DC59EBED563D18F000FD212D124935D926DDF8C4DDFFCF20F00BF1CAEA09F9D42B2A1A2C04FE2642CF01240220EECBC5CDFAF92436E706E710272C010AF629383541A31FECCD23E4E33FEA17E0F7F1E8020F5A9F23F0FFDC0A21FB18232FDCD7C6DA46121CFBE6C50001E221F432D7F91F1716DCCD3A030E1E23F5E1F0A932F113F2320A30D0DBDBA6E8E00E161AC4CB0317FBEBFD023DFE4AE0E2F719EC2A3902450706D470C81E49F0F3DB01FBFF3501B3E5C122DCD203F3BCBBF24D3601251F17120E1A2210F000E6DE1CA8350F1DEED20905180E0647E51B24D916FA30E50104FB0706342DE4171BEEC61AE1E3E3F20339F81AE80D4DD1F4DFF321F7F9D3D9F481293001F7ECF3');
INSERT INTO search_embeddings VALUES (19, 48, 'minilm-l6-v2', 384, X'58252AEFFEB64B09BAFE37C95DC512C6DD18E8DF20F2D0E53D095701ABFF85295AD6A1B11244D34452D64ED5B15C39AB', X'D555FA2000CEEACCE3F90CCEE624F34CDDD737EB0CF206DA042303EF3E2D044019033A414B3213F807E52108C2010AFCF817DEB90DBE171CC4E9EECD2EFFD20641EA033D2ACD67F206111134000631FEEFD50F1DBD3A031E1A04DAF321EFFB23F12CF0620E37E2004209D000F1370050CCE6FD19BBDE04F95A01E2D5CA0702002F1DF6103B18F31DE5FFE11109CDE1E4170B1CFE14DFDEF63D10EE21050F1C00E3004BFFEACAB3E64B19050BD1D30EEF7A33B806CBF6F8D7240A18DCF156FE38DFDC11001D12003EBEF2CBDE44FADD05E70BDD1CC01B0101F7F9D5EDF7EAB6002BDA06BE13B23A320F251E052212162609BFFCB7D223D721EBF97BC30AEFE210C317D3401BEF24D70E628A32E41B2BEC34DD01DBED96FE0719C54011EBF0D42CD4D6DA1281E341FD9F16C9C6FC08D9E20B19F053FFCE1925E11BF2E58652E400BD1EEF13F3CA40EA1A1AEC20B11644E5CC3CCEDF3C0625EE0347FC1FF51CF74904F20A11C9FADD17E62AA335011BF4FAF6B5110636F2C9020CE219D327E75515');
INSERT INTO search_embeddings VALUES (20, 49, 'minilm-l6-v2', 384, X'47E5E618F74906A81600F29951B927A6F86659AF1003DCB1894D63FD9B5D0B6045F31179A3A31B5E4856CF5FB71E6CE3', X'C56DC7E9DA15200D130905C2EC22FB11302C14DED92107F1C7E2FD1A38D7E0E6392B0660E1151019EE13D2EF37EFB81FF9C4B7D5E31A3EE018F715EB16F7EFF7E3DBD349FA080DF6DF00F2BDE4EBFBFB24021F22E0F40F001CEEED362AB5E51FF13DEC37FDF0EB042EF717042CF9EA0481EB0CDED20A04204FD216DFDB0F0400155F003F2FD9F2D0F91335EAB80509BFD81CD4031DF7F60F18F327D61A0E191AE7F8E811F4B3DCCDD1F9FEE1D6FA1149252BE40A160BE2A02CFD1D00FDD0F12F09B9DEE369EED334DF03B5D90B27BD22E91A20C9E8EC2916092803190C1FF00019F4F9133EE70310EF04C51D4335EC10E7DDE6E30EEF101FDB770EFEBAFACCC2FD2AE400EB1AEA3929190720EACE2908FDE5E316CFF6CC26CA0F49270DFFF46C2DF630E9C7EB110F08F514DBF7DF0114A9EAF7382CDF0916E019E22F0B281400D800F6F734F0FC8BF83CE304FA0829C90747C9D83A120818D129CE271944064557F50837DC170A19E3E3E1251A2109D8D91C2BA54A19F6F6420C3FE4D4F21912');
INSERT INTO search_embeddings VALUES (21, 50, 'minilm-l6-v2', 384, X'E82B1C9D113EAA68D08F1EFB3753E5D438E2F2260AD2E3D2F07D6AAF3C559E5A1382BECB6D1242C6EB3944B190557D56', X'141232EB1EDD95CBEBD61AF20FD31D36B4CBF0100F22BCDF22FCF211072CE004B5FDFB5AC5B9CB22E0E0050106410CFF10F306A903F102C5D2120BF417E7E6EE0614EF1DDCDEFEB701D0ECF30501100FF0EBE519412434F1132B0A1935EA7350EFFF041AC32B1605E029CB2FE8EA2E0D2D1D1DDAEF0AFD31310AEF00D626FA00F8F11F0325E6CDF0242E02D9F5EE29C935031C12F2E71BC1E0AF3FEBFE092FCCE3F6A3D73AE602FE0E04F147D0DE28F74D2C25F281E3143B0B06FD2AF5CB31D923035A18AFB4E4A9DD01291B3A05FD16AF0902E91AF821F212EB35E118130F00C9E50E021105E9E4EC4BE20FE408EB1318F0C6083C3C49E8ED3EC41A2DF603F300C8CB20FDD20F5A2FABDFF7B7E91CEE35EE4138260408003C2BEABE22E90911E33A0BE51917CE47AEDEC72CFFC90FF7BA32DAEBF28760B01104FCEAD52401000C1F33ED35D72735E8FE0E0106AEFC01F538E6BFFB26EEF102F03C44F9DEF5010ABFB40AE9D8F5FADC17F52FC12CFA1AFC18640B521FD83BDD04DC37C62247F7');
INSERT INTO search_embeddings VALUES (22, 51, 'minilm-l6-v2', 384, X'682B1CCD70068A6DC29B1FDB565BE7A6E8F3BAA6C952E3D2F0693BA618451EDB1392BBC36D124A36EB4AC4308076FD72', X'F43B48F009E393C5DBDF2CF114C10A21A3D2F4100724C3FE1C1ADBFD0403DA2FB709154BD1DBE4F4E2DDFEFEF54C25CB06FFF2AB2BFD1CF6E7161FF02305EA070E22DDDFD2E619BB1BEDF20E0AF52321F7F4FC1E4A3724062323E40C46F27343F117E81CE4371AD5E643F52305FA36083E1306B3BF0505173CEC07FEC21A0B00150F2DEC2FF6D3DA2C111A09E9EB150D3EF6191D19CF0AC601D93EF1F80416001A0AAFBD26D4C40BF711FE49E5E232D9280316F481DC25410E1CE53EFBC62DCE2A26410AC992E995E10617EF18F6DE1DE0D2151918FD0E2136ED2CCCF7070C00BBBBEB051CF6CBE6EA0AF5E7B00FDE1CF8C2B7185D3C3DFF0B53C72F24FA150CF6F2F332FBE70E2F24CED60ED1E403D035DA20021CF813023926DFB8F6D51419DD351ED3440EE624ADE8E25FCCBD04D2C60CE7FA189D56D9FEF60809B6140F00143117CB3FC83D20F708E0E618BA02FD0254EDB0EA29FBF3E4F02C1BF2D9DEED1FB4ECE8F6C5DFB7E03B1129DD1710FF050C581D3604DF13F31A063BD4FA21D4');
INSERT INTO search_embeddings VALUES (23, 52, 'minilm-l6-v2', 384, X'A5C227B12DB48870B56E3244478FD0D371F442722E61FFED360E854E83266C50956AE97A1B9018CC3B17165FF4D1CFBA', X'1AF418F5FC03D9371621F6F7C8F203C9F2EB04C0D7042B2320DE230AF5DAE226FAF901003B3EFC1E2EE6150FE608F1F10AE9FEEE35FFF8DCF9121C23E1FDDAB916E41519D60DD011E90D0FDD4C0302CBBCE9152BB2EA21FEFC03FAF5EC24DAE8E501ECE0E315244412F4DCF5161323172A1ADD12DDC9BFF9020CFB199FFA2500EE411C0FFAB2D6300411021CE134D1FFF80BA8DFCBFE07E3F4030D1BB1EF58ECEDE502E7103602EADF0D22E5F7CEE6312016393439320E0C0C080DEF1546ED26C9FA412FE72A24CFF7EDE7FA193129D56EC8ECCAB018FC06F858FAF562320F003BF9D2F4FCC54205BFEF06D9DB242EEFF4241ABF1E2A86F7D72ADE7FADAE00D411D7DC408A44FC1CEA1327FA12F93BE7102B16FA1AEEC940E90A060B2BD847F1E6FAC62529ED15152EC2AA2FE5E0E8ABD1CBE82606EEE1EB1409F3E20E04CE00FDA80D4A43E7540ADAF8B621000A4402FAF6E32BD2220DF8F616E2253D1E1951490B1936C71FB196001DE318D6D6C8471310F7FB3C0F010707F5263F0CD533F9');
INSERT INTO search_embeddings VALUES (25, 62, 'minilm-l6-v2', 384, X'06DAC7511762DD6CF93EA1181F5BAFC03D7BA726649EB6DC58EA221DB16D7556983F1187E04D9E72C20E9A0D0A621F64', X'FBCDEBDCDC455BE8221AB60C0EE814FE5429C4D69324030EF10CF309F1E6005BFFF3C11BEC142129EF3504FCC8F803EA4B2CF8171729F813DD3F09DA0306EFEA0C2011030CDFFC27D0F5093E131513D33FEA1BAED5E7D137EEFFDA0503E1F8E4F0E3E6691815252AE404F34003EA2F0F23FF14FB3234370C0F24E4F6B6FCE600F5F73F080E11D41FE401022C03FA1D0915DC02EEC528042BEFF031D4CE0F1EE4FF1504D9E910F2E111DABF51141F05DE12E50412F42221FC1919CE110A2CFFFDFE1DFC1F08C7E1FD0C1C01FE35B80FDFDDB406F4E6F905CBF6D6940F4731EF000AF20611F9F1E10BEF3410CE0B0AF30CF00C0D15D909E428CA28E21BF76450FB04B5F71A1BF6D8F6ABFD103C1F2F2A1FADF7CB0EEDF0F3202FF8D7E2E41C0F0522054AEBE6E6F6EEC92AEBF92510EA2804F8D206021B0FEFD21E2309D9FD10003419F5E9EBE41AF2B6D5E9E3053647FF1DD6EE1A02FA65CED5B5EACA181BFF44ECEFD6E057B710D7C43E00D1D4C475F2E8F6E93109313D04B02B05F8F920F681');
INSERT INTO search_embeddings VALUES (26, 35, 'minilm-l6-v2', 384, X'7C3D74653F3D611992C31AE7158786C64AE0466EE933A1D6A0FE5CD903DDE9639DB5D93CC43118F0E3960E7F1B7DAF13', X'EA28421E2401E8DCB4DA17072601E82EE6020F09DF42EFE4D02410F1F504D026C8000B302604110EEDF5262F14300024F82229D3E3ECCA07D3F7FF1A17FEDF0D2BF9D002FEF00CE22023E9B4FFF910049ED3FA2214EA0CEB2D2909A0FE150D1FA7FDF826F71FEE1926E0D5E1F908152C2BF0D8CDF90E07ED0C0CC6F0BF061B00F705FCF675F107DC0E1407E6CEE2BCF7D60AC7F1F60B1AC2CF150BED363014F8131B16F710B1F50FF1E80D1FE6EC2A177FF937D9AED5DC071125DA16EC086DFF2AF316D5E7CBFAFD0329090A1E0036ECE119FF0B1208F3F11316CA212EE5D800EDF4ECFCF7FA1518013AC60A1B15D524612A01F507E7F636E5233AEFF0E9011C13E0DB121219C6160DCD1415EA0CF5100C39F01C39E4E942D2DC0108110DCFD91D3CDEC7BD12EBE7DFD9170CE7DEC40EE2F6C82606BEF6DA2C191B14D1E4ED0033180ED3F9E3191D0EF7F503E60E39D0F5E8AFCF033406F6EF161E3E0B1A1F03C2F2B42325EC3422E12C19340244F70702F021F41F2D0032F7CAF232B4FF1F2F');
INSERT INTO search_embeddings VALUES (27, 33, 'minilm-l6-v2', 384, X'7C3D74653F3D611992C31AE7158786C64AE0466EE933A1D6A0FE5CD903DDE9639DB5D93CC43118F0E3960E7F1B7DAF13', X'EA28421E2401E8DCB4DA17072601E82EE6020F09DF42EFE4D02410F1F504D026C8000B302604110EEDF5262F14300024F82229D3E3ECCA07D3F7FF1A17FEDF0D2BF9D002FEF00CE22023E9B4FFF910049ED3FA2214EA0CEB2D2909A0FE150D1FA7FDF826F71FEE1926E0D5E1F908152C2BF0D8CDF90E07ED0C0CC6F0BF061B00F705FCF675F107DC0E1407E6CEE2BCF7D60AC7F1F60B1AC2CF150BED363014F8131B16F710B1F50FF1E80D1FE6EC2A177FF937D9AED5DC071125DA16EC086DFF2AF316D5E7CBFAFD0329090A1E0036ECE119FF0B1208F3F11316CA212EE5D800EDF4ECFCF7FA1518013AC60A1B15D524612A01F507E7F636E5233AEFF0E9011C13E0DB121219C6160DCD1415EA0CF5100C39F01C39E4E942D2DC0108110DCFD91D3CDEC7BD12EBE7DFD9170CE7DEC40EE2F6C82606BEF6DA2C191B14D1E4ED0033180ED3F9E3191D0EF7F503E60E39D0F5E8AFCF033406F6EF161E3E0B1A1F03C2F2B42325EC3422E12C19340244F70702F021F41F2D0032F7CAF232B4FF1F2F');
INSERT INTO search_embeddings VALUES (28, 60, 'minilm-l6-v2', 384, X'F4106FE13FB0C86595B073A81C91BBC33964E037AE0FFDBE05A9861A81C8B4F0498CF3942C1D18FABA6E8A770521CF98', X'123920290051CEE7BAFEDF11D9F5F8D6DE0118D30F12380A201100F5D7DED460DEEF0A2F37065E280FC53815DFEDFBE94612F9FA10FAF1FCF0062AD8FD0EE8221ADDBC07F81BC50C2BD5010FEFEFE281BE140C20B6000E4A4AF02FED08009EEAC8F6FA581B2CE8CB3CCEC70EC6B6F52A2DF3270C47FE1539361AFFE0B6EE2900E5FB21302CBFF51AFF0220FEF51AC0EA061E18DFE9A4E8FCC8B63005FE043C292DDD17D52A1C1DEEE5DFFFBC341B2B0F3505102F0E28F80B18BD25165E5104DA87E7E9EBF10CFF0215C219F416EDE73366EFC1F2C7101CD3D8F3C31A20BF380002DDBEFFF4CFC3251110D9FE06F3EFD81ED0022BF718D4F7103A7165D1D6EAACE007D4E615E2C91519DCF7DE0C25E7F71130282DD9F01C0307BAFD5AF739CFFCD0B306E43B0AABCAEDC7B7475105E014B4EED41626C6E7F93222191C120015002DB93E2435C751EDDB3B31DA0B1D0AE851E4E0E125E007E4EA0F2D33E21A0753D0CFECD9FD0DF021DFFE07FFDCF0DB0F1701F7F5390525220FD7F91404DBCBF6');
INSERT INTO search_embeddings VALUES (29, 60, 'minilm-l6-v2', 384, X'FB1A91CCAFB2EB91CC8B83745F1197E2B8C0798486EC9C944530BC5F9566BFA0D15E5610944157B62823E5761AFBA54D', X'1C2E25472CF86416F8B3FA1D06AA13D21FF4C733D7BFC3561F25E5F6120DD9E705F030F036053D1C21D0414CF3CD2BF70C0B20B902D1376514FBD933E8E7F3102713E89F013FEBD121E0F2C513E6030C5FAEBFEFCEB35038E2162B1AF621B8F7D83EBD6D25311B1CE0F2EE0FF9B99F2015FCEB5AE4340E0D32273EB2CDE41B003FCC074B0ADCE29A3C38C7E1E6DFE3E4FC1B404705D8987F14DCE0B7F41CAFF94FB3DCD0DB2538903A0208003A15C7C90DF6D5265B10D8FD27D1F32DDC28E093C511C39FEB16EA2DF8D43224FEEEE7BD49C119261726CADFC86EF708410C150000F1A310DB0AFE70C12E20F9E30B10A726EF25640A20131122F82EDFE6B6CFED1074EC29EAC1A71ACC24FA33043115E5DD77BC1BF72C5196D284973FC9C7BCD62EE4EB12F735BCE3D61ACCD1D3FAFC0BA6250035D2080F4A0FDA143BF1084100DBF110C06BE5EED3DDD01EEBBBFC1B1846401AA5F611FB09FF240F42E50526F8EEDFEE0D39E365FB0534014308E6120111BF2DD1F433F94CB943CEDE4C268A1C');
INSERT INTO search_embeddings VALUES (30, 1, 'minilm-l6-v2', 384, X'F5C0E7E31FA1804198807784168979D2F9E46123036FDEBD00C8945B981CF4F2109CF1B70C901CDEB75EDEEF6553EB18', X'1E11183ADD1AFD030800F9EFD8FBF3E82426108DFE533E0207020DE1C3BA0661C2DAE648341C5B091FC424E8FCFFE80635D500FBE9FEFFD1D103FAF1C7F8DD0430FFD33016F7C4FD23F6F3D7F7DCF8C5C32C072DD127191B2BFFEEAFF22DBF00FCE6EE28D92606CA1BC7CEF304C8F024DE1610025DECF0160B13D438D6E9240007392F364EE9E709012323F7D52AE4EFB80B0BE1DBE6D50EE9E537FEEFF45B25EDC0DDBEF4FB2C2AAD220CEB080F204D1836FE283D1116F021EC322A3D6AED11DAEFD0EDEEE2D0D95207DFEB1EEFEEF947D7D219A82AEED9E321CE0D37C505003BF2BA0B2BC0D8DAECF9CB20282DFDF81A331410B665F1FF082E266481C308CBF1C2D70DD9D0CDF70AEDEE170D18E5F02330500EF2D7F2220AD90522F1063108BFB2E9F54E29D5F708EDE922FAD4D0FAD1F1E20A3207EED12D10E20A08152A000DA80928FB003608D020C5121C5A41007708B703142114EF0B0460F7072A0A26F61B0FF7C225D20CC937F11EC7C5030A015544FE5BFA1A14E9F9F82C11E8EFCD');
INSERT INTO search_embeddings VALUES (31, 2, 'minilm-l6-v2', 384, X'BA9691D027FAE7D1E81BDBBC5A311FE29A60794D82EC9C9489BA9CCF896637A0725E5A92AD606E1EE82EC6FA0BD00619', X'28E4450F6FEB1EE132CBF750D71B02FD21E0DB27C8CFAE475530D00DD1D6CFD9D8C50FD3EE043D140C2D2C5D1FC12EF6380717C4DF0B062109210004D0B9AC341F4B03C931FED7E5F8ECFC064AC23522221AE92A27D76A3825F72C200255F4A3EF48C06D1AF91EFFE6E6242BF4E1C518C8FBBE4110520A230A4C23CDCCE731000CDFE82C1DCF1FFEFB3E0CEDC4A1E9FBBC64106A1A9F8A52EB10E7FD211FB24D459CF1FFCAFE399C6C110AEE3A09C7DD07E0B02C0B069CC104C8EE36F943E6A000CDE4EF0BCBE11605D4221F09F30EA549B5F9521149E9E8223AD9EE190121000599A6DA1EDDC95FF02710EAF00E1CD8F6F4134ECC0C453549EE4CF9E9C0E0E0DE481B4EBDD70DBCDD01D24C025A6EDED77DFB1E4F9714A00B97C05D81CD1C9233EC04F81321C82DF20A2BE1C0F1D3F9E22E18EE0A2C4AFDFBC4EA161951370008202FCE50F3BCEEF5CA10CF085741E74822F4A5BE1A50BC182224591AE924FEF600A8EA59E63A32116BEB1CE8E2F3D1D0F9FAD2F31830E0CBDCD3121CBCB55E');
INSERT INTO search_embeddings VALUES (32, 3, 'minilm-l6-v2', 384, X'799C5571638FF8094F8B5F8792AFD552BC795969BE6BBAD4AADCBC3379E3D6E230ACDE0444656976430F85C738712411', X'E117302D26F0EF1E1CF681162542E0FFDA22D909C11CD526B22A1B30CBEBD616EB0D28F2DEB30D0B25FCEBDA5D31341E3930471F12FFC7FAECDFF8EC0BFDBE42DC26E0D02520045326FDD4DF52C31410F708E84C20173D0E13F0DBD1CD2B181916BBC750F1F44AEC4CBD04F6341E15032E1FC206CC29E817D414C941E8E8150007901B194703E0DAC004271D3AD2EC0DBA01E52213EDF144CF0B0BCC49F7F21938F6010D1B1724D4DF0E1CA326C8011607CD09702CE00DE14B1CFE24ED0EF6E504D30CE610CF1ACF124ADB230614E7F41BE24332062BDAC4E5F90615D3DF2400FD34180836B9FB2F0E2422F1ABF01F0D1940E81DEC3135E70E354CF995D822FEDEBD0359ECCFEEE909D26A002402E9F71203F019013647A8E4A4C4EEF645F4EADA27C6E5B13993DFF70D2BF2F233C707F0240BF101F4FB03E631200FDD340500D319DAC2EBD70008EEADE2F8194500082ECBDAE4AC0EFB0C2C1DEBC9EC4A0916CCFD03153EDBE6F8DA1A1716F2E1F838FAE704EEF703EAE9BFDBD21DF1C6DC2C');
INSERT INTO search_embeddings VALUES (33, 4, 'minilm-l6-v2', 384, X'D8FFA4DEB2E790EF5FBE0BEE14A4FEC2D9715421D8AC54B63A009153004E277D7CAADCAC0D3C70522BE9940B0A400215', X'273FFD3905C8F6EA2A0A35371529121D06FB36E0F319ACDB2B48E93F0F1E0BF834B80A20FAE40FF2292550E9F835180630F8FC23E0EDFBE2283D26D825100357F937C71012201A0B2BF51D30170D54BFCBE5DECA09B224272C225DFA2D032FE9B4F9B52FE32FEDE545DC36DAD512EFF626032333181710F41F0DBAFCEEF828001233DC2633D6FF31F8557F12FDC3E93AF330F816F610F9F0A9B414F7FCF9E00E3718FE2108FB95FD06CB17F32A18F2C9D110F015CB44D9E40000131DD33B04DFD3840A0718F623E9F2E6F7F19EFBDBCF20B0FE3EC6F7F518F40CF519FDC10100C4D3F5F8DDFBC0FCF114F5F4070308FFE3AE35F4DD2B1940ED361B05331ADD19AD051B4F1313DDD913F119FA43E85AC01E0BE418251DE3B234E208FF0103F9CFDCE5F0AD0407F61CF9EE292B5E05E9EEF8143306E7D8F2CEF32BF534DFCC1A00B1FF3AD816C128340C1F02E506F8E80910E2F327ED269FE1D7E1FEDF0BEB0213CAECCEEA25E00EF8B403D9EDF5E9DAF2D5F5F7E6E3FB0CB3E0FEFA0CFB12D219');
INSERT INTO search_embeddings VALUES (34, 5, 'minilm-l6-v2', 384, X'DE9897C028A2E1F7DE0B33771E31F7C0DF62732D947700C062D0AC09B9FEB556509AF495CA56AE96225858FC4AC94C51', X'2F3FE85233162FF400EBCC042CFEB4F91DBCE82CF02A23194753FAE6F0F9F7FFCCCF45F732F0FBF82FE01FE1FBE203FC3D391ECBF8C2E70E1D04300EE31E092B1437B20A242501C6FCC3E7F877BA600CEAE30401F0FE4D2AFF053902FB2D1F0CF2E6A938224D51FAFCFF0F1FF9E8C3330E1C0742FE1A1C364845F7E0FAD2E800610CEC3221130044C35230F5F1C927E8CB0C0F0CECE6192DE6F70DD94301BA3D2AF7D908F607D2D2E0443905F71E0D12D9F4C6FBB8E1A2C71006DBEEEFEDFCACB9000FDDD3EB08E42B14F137F9FBE5CC63FE2DF13F1CCBF0C0F7DFE85DD9D90006CE140409D7E1230C02051A390229BE15FD131AFB0FF250D74ED41ADD100CE8CA16F333F6E2DABD15F3001944FA07FE1D170F12E81AEFDA11C4F304A91AFE060A12F2AD08EE1DCE0027FD21EE071AE40AEC33E01E0A39C507E2D716EB2D0F00FFD201F5DED10AEBFD3EE40500E9C2EDFE1FF62504F4AFFA20122C5B1D1BF4E2E2079CC55BCD26F2110CE8F70BE1DC03E902F2F4220DE9BCEF26E515FF81AC05');
INSERT INTO search_embeddings VALUES (35, 6, 'minilm-l6-v2', 384, X'F43F27E858EAF1F11D8002263F9919F6FF7972E903AD80DEA910C44BD969E73391BD8BA555D2EE3C8B5FDE3C4A44D71D', X'0C411906DA1FFBEAF4F116210C0E160AFEE401E6B612151F147213F701D3F7DAFC05E62C10B5F8F2063811E620EE2CCE1B1C1127DFCEFE2120210B0A93EDF008E7F4D71A0948DB1843E6E4F1F8B7FFFECBF5DFD7FFE402F0EDEA1CE1F2210CD6E7DB1232143E15160AEAED280ED5F60600EDEA1546FFFF3E2635071FA2031F000B0C2F2B6C192F32FA0B2F1711DFD80BAD401A36D2F01C00212017F12DEBF524FED6F1F2E3BB011D1BE333C40517FF4B19EBC7D5F4DBEAE01112FF071D132DED19F801EB28C5C720FBE6F30AE1ACCFB7620EF6F4E81EF081BD30D2CD22E708003012C80D1EE0E709F8221DFA32EBC00510252EE8D5492F28E7FF0902F6FB0A0D1BC5F126F2CCE3010DDD2875290BF7010BFDD9C002D40D01148816EEBC16D110FF03FA09C52ABD38020DE511F8FF16FC1A210DEB08280AE9EEF80506020D00003100B9DD0CD03E17D013D1040E0B2C1B6411F8093C011DDAE8F016261138F8DEEC08E9C82CD005FFE501E3D8F733F5DC0F33D407FB192408BBFCD52E1E20C010');
INSERT INTO search_embeddings VALUES (36, 7, 'minilm-l6-v2', 384, X'EAAA47D9B26183AD0E0B35F4DF0EC956AD42BC6C484E36CB89C1FA19439F916069FC0FE5DB1E897A0FC78D134FAE78AC', X'1F1252FC36C949BD07E960910FFB01E6CE1CF7DDAC5548430907E9111DD1B44F01F44444FD830FDAF12E13A2F8F3DB2244BF8BAEACBC086F06E71FC91927F921F1E0CDD52B3012E6EBDCA4B552CB190C90F71829E818C60E1B0B3006BC12E4DA1604E74B3E3F294EEAEDE7D6083706C61803E5BC34D7A627EF0BD202D71D130009D638E46007C215F502EAD1EFD811FD33AA1F212905C8D8F71416DF0440CABCE919F9E414DDC0E4FA01D9D2121614FFCCF30106DD171DE12530DFEF3CD0262120A9E2EC19F1F21F2435DADF9CE9F81B1603090D17FC55CCEFF4BB1346EFF400D937E0EBDDCD0E461CE39F1E1A09324A70F8AF25C8FFCB39E1424EE3AFDEE3D8EB6235BA0FBBCE0D3A32183F1B15FDF4E3F3FDD41511100A71271DFDFC15C6350708EC021B9F5162BDFCC87F190B11DE42FEEDF91CD2DF34D90504191EF601009CFFF1E31204271D3D06DDE9CF6A192611E4E1DC1528D30A9BEAB221F0CD2225D029D2F76D0E270410DB18F9080E62C9F6082C1945E8D4EF1BFA01003C17A0FB');
INSERT INTO search_embeddings VALUES (37, 53, 'minilm-l6-v2', 384, X'7C102FB13BACC92990A6378D3C91BBD23924602FB00FDCAC20BFC65EC1DC94F0499DF3348C1D18D2BA7CCA7504104F19', X'FE253418086BD9EBA2ECD019D4E9F9DFEAC71FDF03321B3A09F7160BC5F7ED77ACFE0A333EE1651A168D23FC0F04ECD2201FFAD623BEF408D2C622CB03E3F12C3BC0BA11ECF6EAF262EC04E7E20103A1FBFD0213970228301FFDEDD81D34920AC1E60F4B1A49E6E605C6C11FF6B0E91F12EC0C0928F8180F1E1BFF11B3CC3000EFF0283421DBE00EE2E50BF2E82AC1D0D91625E9F1DFE5F7CFE22BF0191C332D10BA140AF1EBFDF3D9E7DEE63416473D3E0BD925081FFFD50AD511ED555BD2E1A4F00AEEFFFCFEEE0CD6170D380317224809EEE7FD2331B7FA16DF0F3F1414002E0BC5EEFBB5E9212206DB124A14E1C32BF5E80CF348C5E7034C7F57C0B5E8C3E511F0F121E0BD071EF9DB0B0023E61B1E2A3A26DBED1B12F2CC053AE267F0EF11A2F2EF2A18DCD8BBCDBC1D3B14E924DFFAE31235F1E9EF1127001CF2E62B0054E5001114C633D2EA5800022117F0F51C06C9E12BD52FE5D40C1013E602EC4CC3D9F2F9EB2000F5E2F7FB17D8BFF8E2F303F5D93F11163FC9D8DA3C43C8CB16');
INSERT INTO search_embeddings VALUES (38, 54, 'minilm-l6-v2', 384, X'7E1091DD2FB04B89C69A93A4DC9157E29A88794D928FD89C093AAE7E01E0BFE0E8E77E16AE615F96C860C2511B900F19', X'C80E21165D3914D0B3BFFF55EAE3D6E213EAD80AC1FAE2630D0AF30C021ED41AC0FB28F43413381005BB2437FECFFECFF70AFEA912D3023709DDF3D12FB4D61C4719E79FE80C17D020F7FC1F1FE722E224BDC919E5D4503008DF52FCFA27B5D20E2FF661454CFEFF12EAF21DE8C7BD1FD30AED2EEB330244113705B8DAE538001EA8EC2532D81DE516E5DADA07EE9BF1EE1F014544A2AD1BFC0AF0EF152DB63F4FC9FA1FF5D442813FEFE2D8482313035516D43D22F3D5D007C7FC0F2733BAC4B3F8E8EB3EDBD23CDDF630491BCB07F162DC02F9364022D9F2201201334E2400E0D3BFF8F6D2DE482C3B05F7FFFBC6C703B6035C2C2E0819382A79DDE09BE9E3116A2CF90AD2F9DC282E02EAD432300BD15E0208082B2FC2D3A9CE5787111AAD479F11F5453805FDAD0617EDFCF1D513FF08F105181C3A0C05D0F514F60F30003E10F4CC3390E2B8FB0743BCF0E8FEC6200EE7A3EEF533DAF939E869E0F3F031C2D9BC0557F03D1A1AEDE606DBB2CECBC3CEFFBB0D1E1932DCCED01E20DCC664');
INSERT INTO search_embeddings VALUES (39, 55, 'minilm-l6-v2', 384, X'7D18577560BEE80905CA96051E8ED512B818796DAE6B9ABC025DBC1759E05EF038B97604043D8976C37D824519700D19', X'B937351C1F22EB2CD3FA814A1700DDFBE602C928B6360D5F9C0C200CC421E936F22231F1F8BBF1F101AC0F0B6B2C07E9272D2EFD57E9CEFBDAA6D9FB34E2DD34F9FFE7B6FE1DFF35390AD3EF2ACD13E106E4EF3AFF0449FD00F9D6EEEB43F839E6B2B639111B23FC37ADD9FF311912EE3904D42BF21DE12ED8E4BE27F9CF2B00069834253AE8D8ABC2C7FA216200ADEBB006082B38B3ED13D4281CD3580FB9132FAB12FF080909B2FF02169651EF1D2340BEFE661ED211D539F61C1E2228EBDAC7D8E5E5F6D90DFAE80EEA2E1119EA083CE729391817E0B6EFF2FC1FEF232100F34AF90134AFC35F442C2EE9A8ECFAF3FD0BB234115C10C50D58760CD0ABFBFAD9DE1A2511C4E8E946F13D010CEEF700F715020AF24268C3C1A3D4FAEA69C6CAF1FDE8F0D13EADBEA9F02A1A1328BF230BE8F8E81A00DA07D651011FB61720000F13DAC3F7CA0D0FFB06121F212DD30F19E9CCCFE2DA40D3FF1FDDD4B11DF53AC8F0DB1851FAE70DE623142CEAB6E6FDFEFAE9DA0F12EB2CB7C4D02E39A6C852');
INSERT INTO search_embeddings VALUES (40, 56, 'minilm-l6-v2', 384, X'5E5935F73AAED1E9D6B602EC1CA0BBC2D76D7A05D08ED4AC3200B2BF01CC3F7458C3FCB40C38B0526BE998151E000619', X'F148F729090B04EAF10EF8351FF4ED0BF5DE3522F91EE7163D29152AF4391A25F9E30E163BF638DE2CD668F012151DE91C13E903FFF7EB11480D38E057FBFB34270FDF0CE8233AF723B2071BFB414199F8B8C8EDCEDE30FE20086CEA3308F5EEB5DAF3472533F0E43CDC1FE4CBF1CCE33DFA4A211600381D2B05B3F2FEC525001103F14CFC03132CD91842F50F1BD22DE90B280630E504FCC9C9FED8FF18E0184002F112FEFCB5B524F2E8FE4A381DEC051FF60FB52CCBC80AB40AE50E45F8DE99C20305F8F002F8E2DAE6F7D6EBD3F51CBA0C20F8F618E219FB0E111E010400DCCCF3F8D3F2DF1F6523F2C84139FCB9E78F210C091B111DFE3A7F16F409E3EED040F0014CF0ABEB1803E6E8FFD11F06161B1225132F00D024F40938E44ACDCFE7D5E5B9222AE0E6CCD40E544FFAE9E412FB1902EBB9E0E8E106DA1DCDA71C00D71C3BE531C32F1C083827FF03C4A30401AED8033EEBE8DAE6E1FA12E60CEF28B3BAC21A32031CD8C8D6BFC2DEE4C9D8F1C1C5D3F91337F7D5E4E02836F2C42A');
INSERT INTO search_embeddings VALUES (42, 58, 'minilm-l6-v2', 384, X'EC70356D3B28E9011592831D3F19BFF2BA28726D228F806E6933CA5DC1C8C4F2F9FDC295941DC57A8A5B8A410E264F1D', X'0A5329FB0A72E5CFC9061737EDD8F2D7D4CF0B09D701FA56F34208F81515FD35EFF505392BA01D0CDDCD0FED3FFAFDA1255A06E11F9EF469E9DCFCE8E2DCE52BC9CEC413E110F2047FFAE305D0E512BD16CBE4EDC2EF0D0DF8E8F50A003CB301DBC50D523562102EE0EDB22A1EBCEC0137E302241202364B272F130BBEC947002AF0310E24E316F4C6B30DF90CE4C0E5AD04532DF4BC05E2F20C1DED3326FD18CFA61FF9FBCA0CD113CDEFD82445651A37FAD4DBC9F0DAEDF00013D8542911E6D60F19E928E1EE21FAA8152800DE0C072E1FF6D214F71F9CE418D9193B1DF6003B17D7EEE8CDD033462BEBDC4FFBC8CF1322F8FAE23FDBEC111D450EEEF609EA020F270123E2BB053A14191C0A23DB08151AE6E2E6E833F10AC1EA16CA31A41034BBEF12EE3BC8E9C3DEBF232F1FE81C0006F9FADA04E415D708151D13CE1A004EFAE7EC3ACE3F00E240F7051DE5070C28FDF8F45CC645D3B519EAEBD800EB29DCC3E6D0110E34F7DEF808F7EC2213D0EB19B3C90C0C2C42CDEDD5236405DA27');
INSERT INTO search_embeddings VALUES (43, 59, 'minilm-l6-v2', 384, X'6A2807897AE9812D0E8A35E43F06C9D4A908BCE4608F12AF09E1FA9E4199996069FB0EF58B1A98525AC50C115FA26939', X'EC203EFC23FC04C1DEFA2BDA1CFDE9ECE5E4FDEBAF293C4002F8E1F61DF0CA5DD800233418902BE9070217C207ECE10024ECA3D0DAB6F361F8BF25C02A16FB31FCD0D1C22B1220E913CFC1E22EEC27CFCED50706D211F70D12164FF7E529D9EFEAF208493A4F0C19E2E8E7D7F40C0AD62404D6D62CF4D9251206F803E60CF9000BDD39F641FFD716EAE2E0D505DEE2E02FCC0B173405CEDA0C220FDFFB40B4D7F91502FCF7C9CDD111F8C1D81D312510FCFCE90DD1FB01E711EF06F13508011DFDBEDFF403EBF6241D0212D9C8E0F7331C1D2C0814FA4AD601EDE9172A060700E621F3EEE7D2F26C48DDB71D2BEEFF0A5ADCAF1502FEBD1BFA467FE1BDD5D9BAFB601DC744D2CD1B38461A2C0DFE0C13F6F6E9EE0C2221FF3D0B2718FC3CCA0C15D4F6F51FC0401CA2F4DB592DFF05EF3AE6E4202BD3F5FFE70DF506FBF41C00C21FE10325F721FE262CF7F1E938F515F8E8DAD91405FDE2B1EACD30E4C3D927D405D50053213B071BD910F5FBF33BC0F80316FB2FF3F814FDDB060658EDAD1F');
INSERT INTO search_embeddings VALUES (44, 57, 'minilm-l6-v2', 384, X'DE1893E52A38EBBBCC9A976D1E89D7E28B4E3BCDB84F908E519FAC0C21CEBCF048DDE4348E598A12AA6908D01B900F19', X'0B59F425304429D3FBEECA1817D0D2C004A2F838D2FA283812210FD3FD2CF124B5E239FA68EB35E1F58F26050DD5FCD7153025BD13D003231AD8212006FF15232D0AB3ED2C0DFCD94593EB1F46DE5CDA27A5DB0CD20A411CFD1044F60622FA06C3E1CD1E555C42000CF5DCF20ED1C51C3014F875E71C4A5D634C1CC1FBAC1E0042C9E6FE11E9011DD814E2E81E030AD8EDF33C0632AF16160C0CFFEA2C23973640E90F0E0EDDFC81E628E5F14330390906EABD04C1BB81B017CFDBDB101013BD9700FC08CFF3E31E03E0FA4F3404120479F35EE3361ED0FDE2E3F6F76726C500D4DC09D3D8C7F92F3621F5EF3A191B8822DD0349230DB1F10761510CD5C4EFCCF439FCF359C7C9E83D1FF6030E08F00E19121FE3D833F7F1DBBA0613DB33DCEF04E4E8E6240127B4AC17DD4324EEF50628DBD7EC1DF84CE5E6F0C909C6FF25004AEC1BED309028C8DD4627FA08A19307D5DBE5B02AC5EDE01E24DD52F5FBD2EAE4BDA71168D6560F21F4E011E2BCCEDFF0CCEEA21A243F21F3FFF42E438BA825');
INSERT INTO search_embeddings VALUES (45, 71, 'minilm-l6-v2', 384, X'EB8F4471806FA82D63BD3F1D1B7EDFD2683213BBE58F5CC790E58529FB77C35551313BD5B32938B69E1E233704522C50', X'105628F02EF5640337F7E8D1510E3138F80FA9F4DA32ECF5B5310417E1CBDA330EE3DAC7E5CFF9F7CD1527EC362C5A1709EC03CA07FFF0F0F2E411B73300DE44ED2506E3F3CD0E393EFE0E0B5210D116DFF50A3C6A251E14BBFEC7070111C31FEDA1F53A33E64C01BE11173C02181DF4192AE53C03130A3A0B20EB24B3CB0900C6073BD742C7EED1BEB54211E2EB11DAE8FDF02DDDC9041909FE611D14F917243F3805DAC025E34805E0CDFD3F0D2225AC20DB210615ADCF400A81B1EA4B211006F2A40EEFE8F9F2280439CED904D91E0DEDA4D0D80E0002ECF918D306E9C80019085F2F559D3812C7121918BD5858331946F3F3B1F8150BC355FC04F409B118EA38EC24DB9DE523EAD5272BDBB6F025EFF33C7105F36F180207D911F310B71C15AC0004F9EE022FE8EF2AEE3BF5E012DEC73B1008C8DFF80AEC165CDB2400002BC6D71A061E17B6C3FBFC16224909CDDCCB11F4AFD8041FE5F52708F93C112CDCB2D1BEF037FBEAED4FC62BF7A909D1F9D702DD0A5AF6F9DC16BB12E8E9FAC9');
INSERT INTO search_embeddings VALUES (46, 65, 'minilm-l6-v2', 384, X'F0235C5D1936E07DC0201AD75411D5B639FA86241912F6D260DF635B1E4EBF4D1DA7EDC964186AA4F32A8DFB155F6F56', X'1A4D460FDDDACAEAE9DC04D6F1DD1259D507DB450A44D4FEF70AEE311310D60FE2C3DF740DDFF413F9AE4C12E11328ED0F06099DDFEAADD8F318470A2A1DCA2F1711FAFEDCCAFEC3E1B60DCEF6E7FBE7E3DCC71721E84BFF081FFD01EA1838309D09DC1BEE42E3FFE2FEC026EAD2DC0D101EED1FE902DA193CDB3B2DEC031200FEDF380552FDAB230C13041309DB32B12EDDC5B7EE010CBEF9C847FFF030EC95E5F2F8430AEDBD22EFF8F943DBE92EFE1D2F4B0281223FF80329C537E3FF3DDEE91D5BECCFACD7E20F04C3270B181D17C44825DEEEF81D1BFA07EC531ECB0700A6DCBF0520232DD8EF16BAF30D0123F128F404365A3B1B18E933E3FE0705E10DE9DDB7411C12D1231EEB20D7B0051B22021E1CFA3A26FE130F12F3E148F3EA01DF3C11D4F01CC9F8BADABC3B02C3D6D9D52908DC16951BCF4EEE04E8B60AFD00140D2E21ECEF221DECE71FF315FB0BF319F9BFC0080AFF1C1024484704E72506BCE5DF2CB60AEB20D412EC3F12480318E12437F867272B58F00BAE1CDE070CFE');
INSERT INTO search_embeddings VALUES (47, 64, 'minilm-l6-v2', 384, X'E1408FB1CF8ED0D58508738443FB7A364964C0B32E6BFF1E488D865A9B61AD70560EA1364D5007BEB034A0F365717F38', X'424213F7C4FCAB44F404F5C1F1E8F5E518C2E2D86C0E05051DFC1415E8CAD22C5818F5EA4A3545012DC6F0F10A1418FB2C20EC42F2E9F3DC060ACC08DD1AE70505B6DEF0F84FB707FAC5FCC04FE9EC8CFC4D4511D4E147762FD8E9E1CC0AD5F1F239E5ECC0D90904151E251704F61E2DE5102A0603FD01EEFBF7130391051400B62EE5FF09E9DA22E53110E9FB21CFF20621BDC0E2D2BDDA1FE5090FFBF56426B5E232C410483DF1CC0516C001E11A243955222C46101400E6FED549364A33F2BD38F5EC24FB00E828D2E59E4531ED032DC99BBDDE201CFEE426A70A49F20C0079DDE72C03C44554A81F0CE3F8DFEE0536F009C51939DC11FB085F4ACCD1E2EFD10CDB16A93C28E6C0D2D0ED122029D922FC3FE8E9F5E220E0E32802EA135BFDEF06E9F83E07BE12EE27D80B00D6EBBFDBB5C1FFF91B18091DFF45171C2610003AE32E2DF6FAF7A5E5F61500FB63F0AB06F81DE3E4F0C5EC15226821E7BF1E4FB64D18F2A033C50AFC241301EEEAE734FF1A342F18031702E3BE173D1EE2B681');
INSERT INTO search_embeddings VALUES (48, 67, 'minilm-l6-v2', 384, X'82E500117A1DD1ED42831C4D94F7FF822542CB5C3C07DCEF9CC8C4D9566BD57748B3696F9BB5EF0642040B5B8F170BFD', X'33F5DFE6D3FC0BF424096CECF303F604B4B3DAFCE9E1E9EBF5F6F731D0F2F51CFA0C0B371EE81CD5DFDAFF1B1428C5204B0BDC0DF4FDFC1C061A51EF3E13E405F307CB81C3FD38D707F3C2C2F5C43D0DE1CEDE3D4332FDDFE818F1DF3507FC0F2BE2C771D002DD0008143922FE140513111216211724182F1FC4A5FB9BB70800F0E706EDE508F908BB08F0C8DBDF24ED295BE9D837CD0C12E336F20D3F17CFF8E4EF1D271B30D3A2C0D6E4CBFD275C1E1443CA021726D8F30C3E0BF01C29221625ECFB1A4412FCEF2144F2F00DE2F2D21612E8F8F317E7F0132CFA0027F1BE00F20EF30DED241EC4F9272FFD2AE8420D0E0CF10CC70CEF64ED311403EA2C3B3DA54CF4E519F8EAF325F5232CDFF36A1AF1083FA81AD7FC5BE12A1FF607043E0C18CDEE1924DD271405AD111CA817F2023C1004FE0C001C0CD8D6F5F0F61B2200FE24CAF0E7E51FCBDECBDBF8EA06D9CCA0F5E4F006B11406DF20EA4137F5282017D3EC003D3E0B08F4EAB5109E432F16FFD1DED125CB1D0A101101072007E300');
INSERT INTO search_embeddings VALUES (49, 68, 'minilm-l6-v2', 384, X'3BC60175FBCCF6AFBAAF93309E717BD8A733916D4A43902E0850EA29B34FC1B11E984FE5D430E9925252C6F3A0220D99', X'FADF2D3A01DC25060501EAA0D91133DDFB88C5CCACE2E440C409032DC928CF18102A317208E508032016AAF81F05D6FA74121D1DF83117950EEB42D62512072A3BFE171527C510ED13EB3AB137057F0938F5FF28DFE61264DB000D5FE2F4F9E619FED5480E4439D5D431034FACCDDA01E4081D2B51F3301A2E0CDE2513D7D2003ADE1AF8C8030608E8F02C02E1D80D2314D7D20EDCD4CD60FA191EF26A05C932D93DF3EB15D507F5C046F1DBEEFF2A125CEDD101C8F2F7F2F4E009FB1C460BE8B0E9EFD263DFEBF0EB0CEB19D3FFF5EC082011CE1FBC01CBBCED24DD60EEC00020EA0329F3E65528D50BF6F24B173D4C3C19FFEDA1ECCB1A06EA42158AF6DF27D5E7E305653A09CA0ADABF3C0EECC7F0E311DAFF053C1E23090C2BE9EC0FF3073916C70FCE13BAD8F6E13F2000F3E7DF32100FE726DCF8682DF6FF22CCC10100FA48F81CBDEC12F4E21CEB43E7BF07D11808C5D3FC3812CE1E1C190BEED00B250EC206C0EEFEDBB8F2D438F9FDFD42D0EAF1CBFA0735FD111FDCBB2325B7FC03');
INSERT INTO search_embeddings VALUES (50, 69, 'minilm-l6-v2', 384, X'F0460B08DFE0862F3F131A1892CDD3AE965D568258A331DBDA0DF7F93D1EE14245AE636F47D37DC2D2EB51167B74657B', X'3A25092500E5F7E9C80EBDF6F03619E0CCE7F1F30FEB082F81C29FE111C882C84F25BA3E4A101D4141190CFAD9FDD1EA02EFC8C9D91705E1C9AC1FCB3555160AFAFC0B1225040A1499FCAD10FDEA1E20E8B5FF340BCB10BEF9FDEB1A02CFE3EC21F6E302FAB316B60E19AAF25749F9490651F21294CE00062FF70FEF073911000ED8F336E70D17DBC11BDA271022E403E023BD10EE422DCD57C3D4E0C8FA25C1F956F32A16B8F3C40CCB24EDFBF1131FFCD92B33D2D6F40A5419C20836F70D1D5E2BE4244EF51FCDFFB0E5EE2D5BF53F05050923FC2E231E0620180129DDDF00EFD11B311008C633FCF0CB221A0B14D442151B93EDECF378D206E1E0DBB831DBBC1FF9E8B52DF7040BE103E31A2133DECB4F17E6ECC31205C01628D9110A0D35B802B3F8E8372B3C131BB232D2B83624DC082129095BE8473322E6E8F0A331004E72E92AB9F336F5064018D958FD1E1EFC00CB08BCDFCF48EECEDD46F72E20F8AE2172240AF83D0DDC1F0527E416DEFDE60930F0E331EF03E807082A04F32A39');
INSERT INTO search_embeddings VALUES (51, 72, 'minilm-l6-v2', 384, X'9A57AFF77A36B025181977F5DD3A5FF45CE0822EB51B8136A2FE580BAAC8F7729D9DE74D840A8B20F3E905F843274F14', X'39D7E30623E440B8E330F018E63A0F0C16D513F611232F11041F0753DE0D0217810B2E611ABA21F1E6E12509DE1319D45EE22B10C9DDD8F2C5D300D2ED21E612D0DCF9302FD4E4ECF2B7EA0E39F6E704E11C0D3DEF04152614163410E25AF8162221DE1D0720ED15E9D418160EB90DFBEE2EF30809041A251726394BFC3CEC00FE65FA23510FE5F50B1F04D6E8D0FDEA22E6B49FD8C30CD8F9CA01F0361C1BED07F42D16F010D711D3FCDF2B19DA401B01D3F6E4F0F8C50BFFCE3808F81C3CD840D22FD6E5D120E34414070806050CEEBE24DD462E96F2D2E8E195003193010020C410ED0DEA51E32F3494FF2EECEDDC3301232CE8200806F618081ED9D41FF527FFD54E3311EA0C51A3E8170A18F42F0E1218EDA20E370CE40CE3E4180FEC2008E9D0FFEE13ABFAD9E9ECED33E14DC314EDC7F924D55D09E3C00BC2EAE3D100244C230CC3D54621192003B332C1DB26E1F8CEE0F72EEC0A01083B241EC9F4F9FE12D4D2E0F5060CC2FF0EFBD51C1300D22DFAF12A213F2AFFD7E636FF02B6EB');
INSERT INTO search_embeddings VALUES (52, 74, 'minilm-l6-v2', 384, X'F10589797EFEB574092C3FF351D6D3F668C0810DD922D39DD8EF4A1BBB5AEA641F855A09E10A23A4CE7C047B47C83A81', X'191A1A09EBF5D81DDCFFF7DAE003E51E0AC9F6FE1ECAFC0F000F081E03F8D719E30501291F042BF143080927062A09F22DF31A0DF21AF629F5010324EC06E3FDFBBFBEFB1CE7E20CE3D612BF212DD5BEF2F6101E240B20621C062C03C6D90F08F916F705FDE7E816112DFD34F20E27E62B08EF3EE9F75026150B1110EC2D4700BE2109F61AF2C8F20F30D6D2F3EDFAE12FE0AAF1F2C8FA0AFBE3DFF54212E803024CF8161BF4F817FAE721FDFED92CE9022FEA0EFFCF0A3903FBE9373016F3071207DD0230D6EDF8040C07EF0019340FEF09E4DA39D51BECB1D9E62615E2100022D5170F07FF167FEC2FC30401E715E26A0313EA29F806CDFD091ED6E30EDAE8DBFBE718190E110A20CDEEF1FC19C31CCE06FD0E15EB11CDF7EEFEF029FEE0221D1500EBE3FDE92EB1C1CDF719FA24DBF6D906DAE4DB0E1513EB29FCE627E4002B2BDAD914160DEBE41519161535DCCAFFD1EFFEF904DDF1DB180B0503CA1B0DD321E6E1F10A03350E09F0F633F6F4FBD8F2231408ED21EE11E2E5FDDF00E213');
INSERT INTO search_embeddings VALUES (53, 75, 'minilm-l6-v2', 384, X'54153F433ABC6B2B0B9A93C51C8B6FFA5A34A0EFF84FD0A5109F6ABCC99CDC6049D3C6B4B63A5E12CBA80A65163A0719', X'E75CEF25FF09FAD6C8FBDF23EA02CC02D7C10A1E220B0312EC05CBFCFFFD1161BDFE300834E655FB09950E271614FDF3F80E25F30BF60A18E4CD33D617ED0628F9D1E1BE15E449160FC8E51905FF05C535F8F332E0FB1C260539F4E1F4338104DCEEE435330CD9F50FD6DDED14C4260CFC130100051F21192B290A1407F90800EF0FFA0F07D72B00D8C30F18FC28EEE102F00AF100DCD7DC212A0CE02E2C11184805161F16D7E3CFFD21CA002B06053B200ACB18F6E9EAE007E715DAFF2DD511C7EEDA0FDAD5D0FC0DCBF91238301D0AEE221CD81ED621D710DF28193726FC001002FBF523E7D8360ED5C9152119FFB4350DF1191829C9F7F53575E7F9CAD7B9F02BF7F55CFDE3081A15E60FDEF50F471D0FDCF8C42D08F312F31D05D137F7FB05D50F0DF31246E4DEF514062EEF07F1F006CC2C230726CFAFF4E319F8FD1F001C2EDCF03BDC240C03F71BFE41D6DDF8EABCBDCE15E32CCDD6170200F509D132E2FEF825F81828F5F7ED0B1703D403D7DCEFFDC2F4161D38F4DAE51636BCCB3F');
INSERT INTO search_embeddings VALUES (54, 70, 'minilm-l6-v2', 384, X'D2345CCB0B96F7270F08FF44D89F65D2DBB7246EF8515D61109C6AD9D816F6625C91C4A773F2163E4B8F0A6F7E7E60C1', X'1D7FD547FFDA5ECBE1EC1811D020E2DEC90FE00D391AF4E11825CBF825CC1129D8E8FAEE05F9391801D4E022EE1817EE0606451AD7112B1DEDF82FEDF5091655F4BCF7BA0C18470EF0C1DBF61AE0F6F61D0E05690504290EE832DAFFB927AEE70101BF470B00D8F90FF0F305150A3D09D7132CD6F50AF61A3112E82BFDFB20001316DA1B1DE40E1604BB350EE7030305F5DD16EDD51EE6DBF1271CDD33161C006422271336FBD7E6ED0BE308E9F3E840E714E30B1E12FC1EFF0811E3D9F7FB26EAFDDC16D7DCAAF01EE7CE211943E9F1EF0804D919BE01E01B0DFC0C6DE4DD000111D31F18E5A7EAC4DDB612FE021DE03F3C0F28FD2D03E7F83827CDF8ED21B9E133EE1B231CDCE412F1E11DFFFFF0331B11D1D4C10FF8DF28F513EDDE0D100AE506090FE4001D011A082416F0E306DBDDF2CF19EF0125CAB4D51E334E250C00FA15DCDF24F84A1D17E2DDEC3E0E1D02E9B0D2D400E205EFD9231BEE0C360432D8150311150A1EEBE323200D160212FFEF0D28F8F7F4E3EB3213E1EAD9E3E726');

CREATE TABLE weekly_reviews (
	week_start_date DATE NOT NULL, 
	inputs_snapshot JSON DEFAULT '[]' NOT NULL, 
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	review_text TEXT DEFAULT '' NOT NULL, 
	model TEXT DEFAULT '' NOT NULL, 
	prompt_version TEXT DEFAULT '' NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	error_message TEXT, 
	delivered_at DATETIME, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT fk_weekly_reviews_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_weekly_reviews_week_start_date_user_id UNIQUE (week_start_date, user_id)
);
INSERT INTO weekly_reviews VALUES ('2026-03-09', '[{"date": "2026-03-09", "entries": 1, "mood": 0.0, "openings": ["Baked sourdough and read a novel in the garden."], "signals": [{"type": "THEME", "label": "home", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Baked sourdough and read a novel in the garden."}, {"type": "THEME", "label": "leisure", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Baked sourdough and read a novel in the garden."}]}, {"date": "2026-03-10", "entries": 1, "mood": -0.85, "openings": ["Back at work, and I feel anxious about the release. Worked late."], "signals": [{"type": "THEME", "label": "work", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Back at work, and I feel anxious about the release."}, {"type": "EMOTION", "label": "nervousness", "status": null, "valence": "negative", "strength": 1.0, "confidence": 0.85, "evidence": "Back at work, and I feel anxious about the release."}, {"type": "BEHAVIOR", "label": "working late", "status": null, "valence": "negative", "strength": 1.0, "confidence": 0.6, "evidence": "Worked late."}]}, {"date": "2026-03-11", "entries": 1, "mood": -0.71, "openings": ["Went for a run in the rain. My knee has a strange pain."], "signals": [{"type": "THEME", "label": "health", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "My knee has a strange pain."}, {"type": "EMOTION", "label": "sadness", "status": null, "valence": "negative", "strength": 1.0, "confidence": 0.71, "evidence": "My knee has a strange pain."}, {"type": "BEHAVIOR", "label": "exercise", "status": null, "valence": "positive", "strength": 1.0, "confidence": 0.6, "evidence": "Went for a run in the rain."}]}, {"date": "2026-03-12", "entries": 1, "mood": -0.85, "openings": ["Argued with my landlord about the rent. I was furious."], "signals": [{"type": "THEME", "label": "money", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Argued with my landlord about the rent."}, {"type": "THEME", "label": "home", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Argued with my landlord about the rent."}, {"type": "EMOTION", "label": "anger", "status": null, "valence": "negative", "strength": 1.0, "confidence": 0.85, "evidence": "I was furious."}, {"type": "BEHAVIOR", "label": "arguing", "status": null, "valence": "negative", "strength": 1.0, "confidence": 0.6, "evidence": "Argued with my landlord about the rent."}]}, {"date": "2026-03-13", "entries": 1, "mood": -0.85, "openings": ["Couldn''t sleep. Worried about money."], "signals": [{"type": "THEME", "label": "sleep", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Couldn''t sleep."}, {"type": "THEME", "label": "money", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Worried about money."}, {"type": "EMOTION", "label": "nervousness", "status": null, "valence": "negative", "strength": 1.0, "confidence": 0.85, "evidence": "Worried about money."}, {"type": "NEED", "label": "security", "status": "unmet", "valence": null, "strength": 1.0, "confidence": 0.8, "evidence": "Worried about money"}, {"type": "NEED", "label": "rest", "status": "unmet", "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Couldn''t sleep."}, {"type": "TOMORROW_ATTENTION", "label": "security", "status": null, "valence": null, "strength": 0.4, "confidence": 0.8, "evidence": "Worried about money"}]}, {"date": "2026-03-14", "entries": 1, "mood": 0.85, "openings": ["Piano lesson, and lunch with Mum. I was so happy."], "signals": [{"type": "THEME", "label": "family", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Piano lesson, and lunch with Mum."}, {"type": "THEME", "label": "learning", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Piano lesson, and lunch with Mum."}, {"type": "THEME", "label": "leisure", "status": null, "valence": null, "strength": 1.0, "confidence": 0.6, "evidence": "Piano lesson, and lunch with Mum."}, {"type": "EMOTION", "label": "joy", "status": null, "valence": "positive", "strength": 1.0, "confidence": 0.85, "evidence": "I was so happy."}]}]', 1, 1, '6 entries on 6 days.

#### What kept coming up

- **Home**, on 2 days: “Baked sourdough and read a novel in the garden.” (Monday)
- **Leisure**, on 2 days: “Baked sourdough and read a novel in the garden.” (Monday)
- **Money**, on 2 days: “Argued with my landlord about the rent.” (Thursday)

#### How it felt

- **Nervousness**, on 2 days: “Back at work, and I feel anxious about the release.” (Tuesday)

#### High and low

- **A high**: “I was so happy.” (Saturday)
- **A low**: “Back at work, and I feel anxious about the release.” (Tuesday)', 'scripted, word lists and the emotion classifier', 'review-1', 'DONE', NULL, '2026-03-18 09:00:12.388777', '2026-03-18 09:00:07.466563', '2026-03-18 09:00:12.389947');

CREATE TABLE daily_review_signals (
	id INTEGER NOT NULL, 
	daily_review_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	review_date DATE NOT NULL, 
	signal_type VARCHAR(32) NOT NULL, 
	label TEXT NOT NULL, 
	status TEXT, 
	valence TEXT, 
	strength DOUBLE NOT NULL, 
	confidence DOUBLE NOT NULL, 
	evidence TEXT NOT NULL, 
	model TEXT NOT NULL, 
	prompt_version TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_daily_review_signals PRIMARY KEY (id), 
	CONSTRAINT fk_daily_review_signals_daily_review_id FOREIGN KEY(daily_review_id) REFERENCES daily_reviews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_daily_review_signals_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO daily_review_signals VALUES (9, 4, 1, '2026-03-12', 'THEME', 'money', NULL, NULL, 1.0, 0.6, 'Argued with my landlord about the rent.', 'word lists and the emotion classifier', 'review-1', '2026-03-18 09:00:07.468649');
INSERT INTO daily_review_signals VALUES (10, 4, 1, '2026-03-12', 'THEME', 'home', NULL, NULL, 1.0, 0.6, 'Argued with my landlord about the rent.', 'word lists and the emotion classifier', 'review-1', '2026-03-18 09:00:07.468658');
INSERT INTO daily_review_signals VALUES (11, 4, 1, '2026-03-12', 'EMOTION', 'anger', NULL, 'negative', 1.0, 0.85, 'I was furious.', 'word lists and the emotion classifier', 'review-1', '2026-03-18 09:00:07.468663');
INSERT INTO daily_review_signals VALUES (12, 4, 1, '2026-03-12', 'BEHAVIOR', 'arguing', NULL, 'negative', 1.0, 0.6, 'Argued with my landlord about the rent.', 'word lists and the emotion classifier', 'review-1', '2026-03-18 09:00:07.468666');
INSERT INTO daily_review_signals VALUES (18, 6, 1, '2026-03-14', 'THEME', 'family', NULL, NULL, 1.0, 0.6, 'Piano lesson, and lunch with Mum.', 'scripted', 'review-1', '2026-03-18 09:00:09.028719');
INSERT INTO daily_review_signals VALUES (19, 6, 1, '2026-03-14', 'THEME', 'learning', NULL, NULL, 1.0, 0.6, 'Piano lesson, and lunch with Mum.', 'scripted', 'review-1', '2026-03-18 09:00:09.028728');
INSERT INTO daily_review_signals VALUES (20, 6, 1, '2026-03-14', 'THEME', 'leisure', NULL, NULL, 1.0, 0.6, 'Piano lesson, and lunch with Mum.', 'scripted', 'review-1', '2026-03-18 09:00:09.028733');
INSERT INTO daily_review_signals VALUES (21, 6, 1, '2026-03-14', 'EMOTION', 'joy', NULL, 'positive', 1.0, 0.85, 'I was so happy.', 'scripted', 'review-1', '2026-03-18 09:00:09.028736');
INSERT INTO daily_review_signals VALUES (22, 5, 1, '2026-03-13', 'THEME', 'sleep', NULL, NULL, 1.0, 0.6, 'Couldn''t sleep.', 'scripted', 'review-1', '2026-03-18 09:00:09.199234');
INSERT INTO daily_review_signals VALUES (23, 5, 1, '2026-03-13', 'THEME', 'money', NULL, NULL, 1.0, 0.6, 'Worried about money.', 'scripted', 'review-1', '2026-03-18 09:00:09.199245');
INSERT INTO daily_review_signals VALUES (24, 5, 1, '2026-03-13', 'EMOTION', 'nervousness', NULL, 'negative', 1.0, 0.85, 'Worried about money.', 'scripted', 'review-1', '2026-03-18 09:00:09.199249');
INSERT INTO daily_review_signals VALUES (25, 5, 1, '2026-03-13', 'NEED', 'security', 'unmet', NULL, 1.0, 0.8, 'Worried about money', 'scripted', 'review-1', '2026-03-18 09:00:09.199253');
INSERT INTO daily_review_signals VALUES (26, 5, 1, '2026-03-13', 'NEED', 'rest', 'unmet', NULL, 1.0, 0.6, 'Couldn''t sleep.', 'scripted', 'review-1', '2026-03-18 09:00:09.199256');
INSERT INTO daily_review_signals VALUES (27, 5, 1, '2026-03-13', 'TOMORROW_ATTENTION', 'security', NULL, NULL, 0.4, 0.8, 'Worried about money', 'scripted', 'review-1', '2026-03-18 09:00:09.199259');
INSERT INTO daily_review_signals VALUES (28, 3, 1, '2026-03-11', 'THEME', 'health', NULL, NULL, 1.0, 0.6, 'My knee has a strange pain.', 'scripted', 'review-1', '2026-03-18 09:00:09.456975');
INSERT INTO daily_review_signals VALUES (29, 3, 1, '2026-03-11', 'EMOTION', 'sadness', NULL, 'negative', 1.0, 0.71, 'My knee has a strange pain.', 'scripted', 'review-1', '2026-03-18 09:00:09.456984');
INSERT INTO daily_review_signals VALUES (30, 3, 1, '2026-03-11', 'BEHAVIOR', 'exercise', NULL, 'positive', 1.0, 0.6, 'Went for a run in the rain.', 'scripted', 'review-1', '2026-03-18 09:00:09.456989');
INSERT INTO daily_review_signals VALUES (31, 2, 1, '2026-03-10', 'THEME', 'work', NULL, NULL, 1.0, 0.6, 'Back at work, and I feel anxious about the release.', 'scripted', 'review-1', '2026-03-18 09:00:09.597037');
INSERT INTO daily_review_signals VALUES (32, 2, 1, '2026-03-10', 'EMOTION', 'nervousness', NULL, 'negative', 1.0, 0.85, 'Back at work, and I feel anxious about the release.', 'scripted', 'review-1', '2026-03-18 09:00:09.597046');
INSERT INTO daily_review_signals VALUES (33, 2, 1, '2026-03-10', 'BEHAVIOR', 'working late', NULL, 'negative', 1.0, 0.6, 'Worked late.', 'scripted', 'review-1', '2026-03-18 09:00:09.597050');
INSERT INTO daily_review_signals VALUES (34, 1, 1, '2026-03-09', 'THEME', 'home', NULL, NULL, 1.0, 0.6, 'Baked sourdough and read a novel in the garden.', 'scripted', 'review-1', '2026-03-18 09:00:09.736115');
INSERT INTO daily_review_signals VALUES (35, 1, 1, '2026-03-09', 'THEME', 'leisure', NULL, NULL, 1.0, 0.6, 'Baked sourdough and read a novel in the garden.', 'scripted', 'review-1', '2026-03-18 09:00:09.736126');

CREATE TABLE journal_entry_extractions (
	id INTEGER NOT NULL, 
	journal_entry_id INTEGER NOT NULL, 
	extraction_json JSON DEFAULT '{}' NOT NULL, 
	mood DOUBLE, 
	depth INTEGER DEFAULT '0' NOT NULL, 
	model TEXT DEFAULT '' NOT NULL, 
	prompt_version TEXT DEFAULT '' NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	error_message TEXT, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_journal_entry_extractions PRIMARY KEY (id), 
	CONSTRAINT fk_journal_entry_extractions_journal_entry_id FOREIGN KEY(journal_entry_id) REFERENCES journal_entries (id) ON DELETE CASCADE, 
	CONSTRAINT uq_journal_entry_extractions_journal_entry_id UNIQUE (journal_entry_id)
);
INSERT INTO journal_entry_extractions VALUES (1, 1, '{"summary": "An ordinary day.", "domains": [{"label": "home", "confidence": 0.6, "evidence": "Baked sourdough and read a novel in the garden."}, {"label": "leisure", "confidence": 0.6, "evidence": "Baked sourdough and read a novel in the garden."}], "emotions": [{"label": "neutral", "confidence": 0.96, "evidence": "Baked sourdough and read a novel in the garden."}], "behaviors": [], "needs": [], "possible_patterns": []}', 0.0, 3, 'scripted', 'extract-1', 'DONE', NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.712168');
INSERT INTO journal_entry_extractions VALUES (2, 2, '{"summary": "An ordinary day.", "domains": [{"label": "work", "confidence": 0.6, "evidence": "Back at work, and I feel anxious about the release."}], "emotions": [{"label": "nervousness", "confidence": 0.85, "evidence": "Back at work, and I feel anxious about the release."}], "behaviors": [{"label": "working late", "confidence": 0.6, "evidence": "Worked late.", "valence": "negative"}], "needs": [], "possible_patterns": []}', -0.85, 3, 'scripted', 'extract-1', 'DONE', NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.569762');
INSERT INTO journal_entry_extractions VALUES (3, 3, '{"summary": "An ordinary day.", "domains": [{"label": "health", "confidence": 0.6, "evidence": "My knee has a strange pain."}], "emotions": [{"label": "sadness", "confidence": 0.71, "evidence": "My knee has a strange pain."}, {"label": "neutral", "confidence": 0.67, "evidence": "Went for a run in the rain."}], "behaviors": [{"label": "exercise", "confidence": 0.6, "evidence": "Went for a run in the rain.", "valence": "positive"}], "needs": [], "possible_patterns": []}', -0.71, 3, 'scripted', 'extract-1', 'DONE', NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.427455');
INSERT INTO journal_entry_extractions VALUES (4, 4, '{"summary": "Argued with my landlord about the rent. I was furious.", "domains": [{"label": "money", "confidence": 0.6, "evidence": "Argued with my landlord about the rent."}, {"label": "home", "confidence": 0.6, "evidence": "Argued with my landlord about the rent."}], "emotions": [{"label": "anger", "confidence": 0.85, "evidence": "I was furious."}], "behaviors": [{"label": "arguing", "confidence": 0.6, "evidence": "Argued with my landlord about the rent.", "valence": "negative"}], "needs": [], "possible_patterns": []}', -0.85, 2, 'word lists and the emotion classifier', 'local-1', 'FAILED', 'The model''s reply was not the JSON that was asked for.', '2027-01-01 03:10:06', '2026-03-18 17:00:04.976475');
INSERT INTO journal_entry_extractions VALUES (5, 5, '{"summary": "An ordinary day.", "domains": [{"label": "sleep", "confidence": 0.6, "evidence": "Couldn''t sleep."}, {"label": "money", "confidence": 0.6, "evidence": "Worried about money."}], "emotions": [{"label": "nervousness", "confidence": 0.85, "evidence": "Worried about money."}], "behaviors": [], "needs": [{"label": "security", "confidence": 0.8, "evidence": "Worried about money", "status": "unmet"}, {"label": "rest", "confidence": 0.6, "evidence": "Couldn''t sleep.", "status": "unmet"}], "possible_patterns": []}', -0.85, 3, 'scripted', 'extract-1', 'DONE', NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.167990');
INSERT INTO journal_entry_extractions VALUES (6, 6, '{"summary": "An ordinary day.", "domains": [{"label": "family", "confidence": 0.6, "evidence": "Piano lesson, and lunch with Mum."}, {"label": "learning", "confidence": 0.6, "evidence": "Piano lesson, and lunch with Mum."}, {"label": "leisure", "confidence": 0.6, "evidence": "Piano lesson, and lunch with Mum."}], "emotions": [{"label": "joy", "confidence": 0.85, "evidence": "I was so happy."}], "behaviors": [], "needs": [], "possible_patterns": []}', 0.85, 3, 'scripted', 'extract-1', 'DONE', NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:09.003473');
INSERT INTO journal_entry_extractions VALUES (7, 7, '{"summary": "An ordinary day.", "domains": [], "emotions": [{"label": "neutral", "confidence": 0.89, "evidence": "Saw a heron at Zo\u00eb''s caf\u00e9 \ud83d\ude42"}], "behaviors": [], "needs": [], "possible_patterns": []}', 0.0, 3, 'scripted', 'extract-1', 'DONE', NULL, '2027-01-01 03:10:06', '2026-03-18 09:00:08.878957');
INSERT INTO journal_entry_extractions VALUES (8, 8, '{"summary": "An ordinary day.", "domains": [], "emotions": [{"label": "neutral", "confidence": 0.94, "evidence": "Mended the lantern."}], "behaviors": [], "needs": [], "possible_patterns": []}', 0.0, 3, 'scripted', 'extract-1', 'DONE', NULL, '2027-01-01 03:10:43', '2026-03-18 17:00:04.929734');

CREATE TABLE citations (
	citation_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	excerpt TEXT NOT NULL, 
	CONSTRAINT pk_citations PRIMARY KEY (citation_id), 
	CONSTRAINT fk_citations_item_id FOREIGN KEY(item_id) REFERENCES search_items (item_id) ON DELETE CASCADE, 
	CONSTRAINT fk_citations_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE
);
INSERT INTO citations VALUES (1, 2, 11, 'Memory', '');
INSERT INTO citations VALUES (2, 25, 13, 'Memory', 'I bake sourdough bread');
INSERT INTO citations VALUES (3, 25, 43, '[1] Sourdough, 18 March 2026', 'Feed the starter twice a day. Bake the loaf at 240 degrees for forty minutes in a covered pot.');

CREATE TABLE preference_candidates (
	candidate_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT NOT NULL, 
	days JSON NOT NULL, 
	CONSTRAINT fk_preference_candidates_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE CASCADE, 
	CONSTRAINT uq_preference_candidates_key UNIQUE ("key")
);
INSERT INTO preference_candidates VALUES (2, 22, '9845b21bcae85631', 'I love jazz', '["2026-03-16", "2026-03-17", "2026-03-18"]');

CREATE TABLE memories (
	memory_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	text TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	source VARCHAR(32) NOT NULL, 
	candidate_id INTEGER, 
	superseded_by INTEGER, 
	due_at DATETIME, 
	done_at DATETIME, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT fk_memories_candidate_id FOREIGN KEY(candidate_id) REFERENCES preference_candidates (candidate_id) ON DELETE CASCADE, 
	CONSTRAINT fk_memories_superseded_by FOREIGN KEY(superseded_by) REFERENCES memories (memory_id) ON DELETE SET NULL, 
	CONSTRAINT fk_memories_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO memories VALUES (1, 1, 'PROFILE', 'I live in Berlin', 'home', 'TOLD', NULL, 2, NULL, NULL, '2026-03-16 09:00:03.834998', '2026-03-16 09:00:03.930545');
INSERT INTO memories VALUES (2, 1, 'PROFILE', 'I live in Lisbon', 'home', 'TOLD', NULL, NULL, NULL, NULL, '2026-03-16 09:00:03.929578', '2026-03-16 09:00:03.929590');
INSERT INTO memories VALUES (3, 1, 'OBSERVATION', 'I bake sourdough bread', '', 'TOLD', NULL, NULL, NULL, NULL, '2026-03-16 09:00:04.026249', '2026-03-16 09:00:04.026262');
INSERT INTO memories VALUES (4, 1, 'COMMITMENT', 'I promised Sam the draft tomorrow', '', 'TOLD', NULL, NULL, '2026-03-17 08:00:00.000000', '2026-03-18 09:00:12.315557', '2026-03-16 09:00:04.236820', '2026-03-18 09:00:12.316385');
INSERT INTO memories VALUES (6, 1, 'OBSERVATION', 'I love jazz', 'taste jazz', 'NOTICED', 2, NULL, NULL, NULL, '2026-03-18 09:00:07.571659', '2026-03-18 09:00:07.571671');
INSERT INTO memories VALUES (7, 1, 'PROFILE', 'My bicycle is green', '', 'TOLD', NULL, NULL, NULL, NULL, '2026-03-18 17:00:00.100096', '2026-03-18 17:00:00.100111');

CREATE VIRTUAL TABLE search_text USING fts5(words, tokenize = "porter unicode61 categories 'L* N* Co M*'");

CREATE TABLE biomarker_report (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	taken_on DATE, 
	file_name TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_biomarker_report_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO biomarker_report VALUES (1, 1, '2026-03-17', 'labs.pdf', '2026-03-18 09:00:03.882287');

CREATE TABLE cycles (
	strain DOUBLE, 
	kilojoule DOUBLE, 
	average_heart_rate DOUBLE, 
	max_heart_rate DOUBLE, 
	whoop_id TEXT, 
	start DATETIME NOT NULL, 
	"end" DATETIME, 
	utc_offset_minutes INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_cycles PRIMARY KEY (id), 
	CONSTRAINT fk_cycles_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_cycles_whoop_id UNIQUE (whoop_id)
);
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739685', '2026-03-09 22:50:21.000000', '2026-03-10 22:50:21.000000', 60, 1, 1, '2026-03-16 09:00:04.414936');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739686', '2026-03-10 22:50:21.000000', '2026-03-11 22:50:21.000000', 60, 2, 1, '2026-03-16 09:00:04.414958');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739687', '2026-03-11 22:50:21.000000', '2026-03-12 22:50:21.000000', 60, 3, 1, '2026-03-16 09:00:04.414963');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739688', '2026-03-12 22:50:21.000000', '2026-03-13 22:50:21.000000', 60, 4, 1, '2026-03-16 09:00:04.414967');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739689', '2026-03-13 22:50:21.000000', '2026-03-14 22:50:21.000000', 60, 5, 1, '2026-03-16 09:00:04.414970');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739690', '2026-03-14 22:50:21.000000', '2026-03-15 22:50:21.000000', 60, 6, 1, '2026-03-16 09:00:04.414973');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739691', '2026-03-15 22:50:21.000000', '2026-03-16 22:50:21.000000', 60, 7, 1, '2026-03-16 09:00:04.414976');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739692', '2026-03-16 22:50:21.000000', '2026-03-17 22:50:21.000000', 60, 8, 1, '2026-03-17 09:00:00.029739');
INSERT INTO cycles VALUES (9.013, 9623.7, 70.0, 170.0, '739693', '2026-03-17 22:50:21.000000', NULL, 60, 9, 1, '2026-03-18 09:00:00.197890');

CREATE TABLE health_accounts (
	service TEXT NOT NULL, 
	cursor DATETIME, 
	synced_at DATETIME, 
	next_sync_at DATETIME, 
	failures INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_health_accounts PRIMARY KEY (id), 
	CONSTRAINT fk_health_accounts_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_health_accounts_service UNIQUE (service)
);
INSERT INTO health_accounts VALUES ('whoop', '2026-03-18 17:00:04.396970', '2026-03-18 17:00:04.483993', '2026-03-18 18:00:04.486945', 0, '', 1, 1, '2026-03-18 09:00:00.719649');
INSERT INTO health_accounts VALUES ('withings', '2026-03-18 17:00:04.000000', '2026-03-18 17:00:04.560775', '2026-03-18 18:00:04.560787', 0, '', 2, 1, '2026-03-18 09:00:00.996291');

CREATE TABLE recommendations (
	date DATE NOT NULL, 
	kind TEXT NOT NULL, 
	text TEXT NOT NULL, 
	why TEXT NOT NULL, 
	target JSON NOT NULL, 
	shown_at DATETIME, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_recommendations PRIMARY KEY (id), 
	CONSTRAINT fk_recommendations_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_recommendations_date_kind UNIQUE (date, kind)
);
INSERT INTO recommendations VALUES ('2026-03-16', 'training', 'A day to train hard: aim for strain 14 to 18', 'Recovery is 80%, and 67 and up is green.', '{"metric": "strain", "least": 14, "most": 18}', '2026-03-16 09:00:04.565185', 1, 1, '2026-03-16 09:00:04.470154');
INSERT INTO recommendations VALUES ('2026-03-16', 'sleep', 'Sleep 8 h tonight: be in bed by 22:15', 'You slept 6 h 40 min a night over the last 7 nights on record, 1 h 20 min short of 8 h, which stands in until there are 14 nights.', '{"metric": "sleep_minutes", "least": 480}', '2026-03-16 09:00:04.565252', 2, 1, '2026-03-16 09:00:04.470163');
INSERT INTO recommendations VALUES ('2026-03-17', 'training', 'Rest, or move gently: keep strain at 10 or under', 'Recovery is 20%, and below 34 is red.', '{"metric": "strain", "most": 10}', '2026-03-17 09:00:00.140894', 3, 1, '2026-03-17 09:00:00.072460');
INSERT INTO recommendations VALUES ('2026-03-17', 'sleep', 'Sleep 8 h tonight: be in bed by 22:15', 'You slept 6 h 40 min a night over the last 7 nights on record, 1 h 20 min short of 8 h, which stands in until there are 14 nights.', '{"metric": "sleep_minutes", "least": 480}', '2026-03-17 09:00:00.140960', 4, 1, '2026-03-17 09:00:00.072469');
INSERT INTO recommendations VALUES ('2026-03-18', 'training', 'Train moderately: aim for strain 8 to 14', 'Recovery is 50%, and 34 to 66 is yellow.', '{"metric": "strain", "least": 8, "most": 14}', '2026-03-18 09:00:00.527383', 5, 1, '2026-03-18 09:00:00.357702');
INSERT INTO recommendations VALUES ('2026-03-18', 'sleep', 'Sleep 8 h tonight: be in bed by 22:15', 'You slept 6 h 40 min a night over the last 7 nights on record, 1 h 20 min short of 8 h, which stands in until there are 14 nights.', '{"metric": "sleep_minutes", "least": 480}', '2026-03-18 09:00:00.527451', 6, 1, '2026-03-18 09:00:00.357714');

CREATE TABLE withings_heart_rate (
	heart_rate_bpm DOUBLE, 
	systolic_bp_mmhg DOUBLE, 
	diastolic_bp_mmhg DOUBLE, 
	withings_id TEXT, 
	datetime DATETIME NOT NULL, 
	utc_offset_minutes INTEGER NOT NULL, 
	comment TEXT, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_withings_heart_rate PRIMARY KEY (id), 
	CONSTRAINT fk_withings_heart_rate_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-10 06:11:21.000000', 60, NULL, 1, 1, '2026-03-16 09:00:04.459197');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-13 06:11:21.000000', 60, NULL, 2, 1, '2026-03-16 09:00:04.459206');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-16 06:11:21.000000', 60, NULL, 3, 1, '2026-03-16 09:00:04.459210');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-11 06:11:21.000000', 60, NULL, 4, 1, '2026-03-17 09:00:00.059705');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-14 06:11:21.000000', 60, NULL, 5, 1, '2026-03-17 09:00:00.059714');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-17 06:11:21.000000', 60, NULL, 6, 1, '2026-03-17 09:00:00.059718');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-12 06:11:21.000000', 60, NULL, 7, 1, '2026-03-18 09:00:00.326715');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-15 06:11:21.000000', 60, NULL, 8, 1, '2026-03-18 09:00:00.326726');
INSERT INTO withings_heart_rate VALUES (63.0, 122.0, 73.0, NULL, '2026-03-18 06:11:21.000000', 60, NULL, 9, 1, '2026-03-18 09:00:00.326732');
INSERT INTO withings_heart_rate VALUES (61.0, 118.0, 74.0, '5321442663', '2026-03-18 06:10:21.000000', 60, 'After breakfast', 10, 1, '2026-03-18 09:00:01.073566');

CREATE TABLE withings_weight (
	weight_kg DOUBLE NOT NULL, 
	fat_ratio_percent DOUBLE, 
	fat_mass_kg DOUBLE, 
	muscle_mass_kg DOUBLE, 
	bone_mass_kg DOUBLE, 
	hydration_kg DOUBLE, 
	exported_in TEXT, 
	withings_id TEXT, 
	datetime DATETIME NOT NULL, 
	utc_offset_minutes INTEGER NOT NULL, 
	comment TEXT, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_withings_weight PRIMARY KEY (id), 
	CONSTRAINT fk_withings_weight_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE
);
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5319369063', '2026-03-10 06:10:21.000000', 60, NULL, 1, 1, '2026-03-16 09:00:04.456183');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5319628263', '2026-03-11 06:10:21.000000', 60, NULL, 2, 1, '2026-03-16 09:00:04.456192');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5319887463', '2026-03-12 06:10:21.000000', 60, NULL, 3, 1, '2026-03-16 09:00:04.456196');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5320146663', '2026-03-13 06:10:21.000000', 60, NULL, 4, 1, '2026-03-16 09:00:04.456200');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5320405863', '2026-03-14 06:10:21.000000', 60, NULL, 5, 1, '2026-03-16 09:00:04.456204');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5320665063', '2026-03-15 06:10:21.000000', 60, NULL, 6, 1, '2026-03-16 09:00:04.456207');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5320924263', '2026-03-16 06:10:21.000000', 60, NULL, 7, 1, '2026-03-16 09:00:04.456210');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, NULL, NULL, NULL, 'kg', '5321183463', '2026-03-17 06:10:21.000000', 60, NULL, 8, 1, '2026-03-17 09:00:00.056980');
INSERT INTO withings_weight VALUES (76.2, 19.9, 15.2, 57.0, 3.0, 42.0, 'kg', '5321442663', '2026-03-18 06:10:21.000000', 60, 'After breakfast', 9, 1, '2026-03-18 09:00:00.317384');

CREATE TABLE biomarker_results (
	id INTEGER NOT NULL, 
	report_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	reference_range TEXT NOT NULL, 
	number DOUBLE, 
	comparator TEXT, 
	range_low DOUBLE, 
	range_high DOUBLE, 
	CONSTRAINT pk_biomarker_results PRIMARY KEY (id), 
	CONSTRAINT fk_biomarker_results_report_id FOREIGN KEY(report_id) REFERENCES biomarker_report (id) ON DELETE CASCADE
);
INSERT INTO biomarker_results VALUES (1, 1, 'Hemoglobin', '13.1', 'g/dL', '13.0 - 17.7', 13.1, NULL, 13.0, 17.7);
INSERT INTO biomarker_results VALUES (2, 1, 'WBC', '5.4', 'x10E3/uL', '3.4-10.8', 5.4, NULL, 3.4, 10.8);
INSERT INTO biomarker_results VALUES (3, 1, 'LDL Chol Calc', '162', 'mg/dL', '<100', 162.0, NULL, NULL, 100.0);
INSERT INTO biomarker_results VALUES (4, 1, 'HDL Cholesterol', '58', 'mg/dL', '>39', 58.0, NULL, 39.0, NULL);
INSERT INTO biomarker_results VALUES (5, 1, 'Vitamin D, 25-Hydroxy', '21.4', 'ng/mL', '30.0-100.0', 21.4, NULL, 30.0, 100.0);
INSERT INTO biomarker_results VALUES (6, 1, 'Vitamin B12', '412', 'pg/mL', '232 - 1245', 412.0, NULL, 232.0, 1245.0);
INSERT INTO biomarker_results VALUES (7, 1, 'C-Reactive Protein', '<0.5', 'mg/L', '0 - 10', 0.5, '<', 0.0, 10.0);
INSERT INTO biomarker_results VALUES (8, 1, 'eGFR', '>90', 'mL/min/1.73m2', '>= 60', 90.0, '>', 60.0, NULL);
INSERT INTO biomarker_results VALUES (9, 1, 'Hepatitis B Surface Ag', 'Negative', '', 'Negative', NULL, NULL, NULL, NULL);

CREATE TABLE cycle_answers (
	cycle_id INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	answered_yes BOOLEAN, 
	notes TEXT, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_cycle_answers PRIMARY KEY (id), 
	CONSTRAINT fk_cycle_answers_cycle_id FOREIGN KEY(cycle_id) REFERENCES cycles (id) ON DELETE CASCADE, 
	CONSTRAINT fk_cycle_answers_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_cycle_answers_cycle_id_question UNIQUE (cycle_id, question)
);
INSERT INTO cycle_answers VALUES (1, 'Have any caffeine?', 0, NULL, 1, 1, '2026-03-16 09:00:04.452467');
INSERT INTO cycle_answers VALUES (1, 'Have any alcoholic drinks?', 0, NULL, 2, 1, '2026-03-16 09:00:04.452476');
INSERT INTO cycle_answers VALUES (1, 'Read in bed?', 0, NULL, 3, 1, '2026-03-16 09:00:04.452481');
INSERT INTO cycle_answers VALUES (1, 'Eat late?', 0, NULL, 4, 1, '2026-03-16 09:00:04.452484');
INSERT INTO cycle_answers VALUES (1, 'Travel on a plane?', 0, NULL, 5, 1, '2026-03-16 09:00:04.452487');
INSERT INTO cycle_answers VALUES (2, 'Have any caffeine?', 0, NULL, 6, 1, '2026-03-16 09:00:04.452490');
INSERT INTO cycle_answers VALUES (2, 'Have any alcoholic drinks?', 0, NULL, 7, 1, '2026-03-16 09:00:04.452494');
INSERT INTO cycle_answers VALUES (2, 'Read in bed?', 0, NULL, 8, 1, '2026-03-16 09:00:04.452497');
INSERT INTO cycle_answers VALUES (2, 'Eat late?', 0, NULL, 9, 1, '2026-03-16 09:00:04.452500');
INSERT INTO cycle_answers VALUES (2, 'Travel on a plane?', 0, NULL, 10, 1, '2026-03-16 09:00:04.452503');
INSERT INTO cycle_answers VALUES (3, 'Have any caffeine?', 0, NULL, 11, 1, '2026-03-16 09:00:04.452506');
INSERT INTO cycle_answers VALUES (3, 'Have any alcoholic drinks?', 0, NULL, 12, 1, '2026-03-16 09:00:04.452510');
INSERT INTO cycle_answers VALUES (3, 'Read in bed?', 0, NULL, 13, 1, '2026-03-16 09:00:04.452513');
INSERT INTO cycle_answers VALUES (3, 'Eat late?', 0, NULL, 14, 1, '2026-03-16 09:00:04.452516');
INSERT INTO cycle_answers VALUES (3, 'Travel on a plane?', 0, NULL, 15, 1, '2026-03-16 09:00:04.452519');
INSERT INTO cycle_answers VALUES (4, 'Have any caffeine?', 0, NULL, 16, 1, '2026-03-16 09:00:04.452522');
INSERT INTO cycle_answers VALUES (4, 'Have any alcoholic drinks?', 0, NULL, 17, 1, '2026-03-16 09:00:04.452525');
INSERT INTO cycle_answers VALUES (4, 'Read in bed?', 0, NULL, 18, 1, '2026-03-16 09:00:04.452528');
INSERT INTO cycle_answers VALUES (4, 'Eat late?', 0, NULL, 19, 1, '2026-03-16 09:00:04.452531');
INSERT INTO cycle_answers VALUES (4, 'Travel on a plane?', 0, NULL, 20, 1, '2026-03-16 09:00:04.452534');
INSERT INTO cycle_answers VALUES (5, 'Have any caffeine?', 0, NULL, 21, 1, '2026-03-16 09:00:04.452537');
INSERT INTO cycle_answers VALUES (5, 'Have any alcoholic drinks?', 0, NULL, 22, 1, '2026-03-16 09:00:04.452540');
INSERT INTO cycle_answers VALUES (5, 'Read in bed?', 0, NULL, 23, 1, '2026-03-16 09:00:04.452543');
INSERT INTO cycle_answers VALUES (5, 'Eat late?', 0, NULL, 24, 1, '2026-03-16 09:00:04.452546');
INSERT INTO cycle_answers VALUES (5, 'Travel on a plane?', 0, NULL, 25, 1, '2026-03-16 09:00:04.452548');
INSERT INTO cycle_answers VALUES (6, 'Have any caffeine?', 0, NULL, 26, 1, '2026-03-16 09:00:04.452551');
INSERT INTO cycle_answers VALUES (6, 'Have any alcoholic drinks?', 0, NULL, 27, 1, '2026-03-16 09:00:04.452554');
INSERT INTO cycle_answers VALUES (6, 'Read in bed?', 0, NULL, 28, 1, '2026-03-16 09:00:04.452557');
INSERT INTO cycle_answers VALUES (6, 'Eat late?', 0, NULL, 29, 1, '2026-03-16 09:00:04.452560');
INSERT INTO cycle_answers VALUES (6, 'Travel on a plane?', 0, NULL, 30, 1, '2026-03-16 09:00:04.452563');
INSERT INTO cycle_answers VALUES (7, 'Have any caffeine?', 0, NULL, 31, 1, '2026-03-16 09:00:04.452566');
INSERT INTO cycle_answers VALUES (7, 'Have any alcoholic drinks?', 0, NULL, 32, 1, '2026-03-16 09:00:04.452569');
INSERT INTO cycle_answers VALUES (7, 'Read in bed?', 0, NULL, 33, 1, '2026-03-16 09:00:04.452572');
INSERT INTO cycle_answers VALUES (7, 'Eat late?', 0, NULL, 34, 1, '2026-03-16 09:00:04.452575');
INSERT INTO cycle_answers VALUES (7, 'Travel on a plane?', 0, NULL, 35, 1, '2026-03-16 09:00:04.452578');
INSERT INTO cycle_answers VALUES (8, 'Have any caffeine?', 0, NULL, 36, 1, '2026-03-17 09:00:00.053815');
INSERT INTO cycle_answers VALUES (8, 'Have any alcoholic drinks?', 0, NULL, 37, 1, '2026-03-17 09:00:00.053824');
INSERT INTO cycle_answers VALUES (8, 'Read in bed?', 0, NULL, 38, 1, '2026-03-17 09:00:00.053828');
INSERT INTO cycle_answers VALUES (8, 'Eat late?', 0, NULL, 39, 1, '2026-03-17 09:00:00.053831');
INSERT INTO cycle_answers VALUES (8, 'Travel on a plane?', 0, NULL, 40, 1, '2026-03-17 09:00:00.053835');
INSERT INTO cycle_answers VALUES (9, 'Have any caffeine?', 0, NULL, 41, 1, '2026-03-18 09:00:00.305271');
INSERT INTO cycle_answers VALUES (9, 'Have any alcoholic drinks?', 0, NULL, 42, 1, '2026-03-18 09:00:00.305282');
INSERT INTO cycle_answers VALUES (9, 'Read in bed?', 0, NULL, 43, 1, '2026-03-18 09:00:00.305287');
INSERT INTO cycle_answers VALUES (9, 'Eat late?', 0, NULL, 44, 1, '2026-03-18 09:00:00.305290');
INSERT INTO cycle_answers VALUES (9, 'Travel on a plane?', 0, NULL, 45, 1, '2026-03-18 09:00:00.305294');

CREATE TABLE recommendation_outcomes (
	id INTEGER NOT NULL, 
	recommendation_id INTEGER NOT NULL, 
	actual DOUBLE, 
	followed BOOLEAN, 
	recovery_before DOUBLE, 
	recovery_after DOUBLE, 
	CONSTRAINT pk_recommendation_outcomes PRIMARY KEY (id), 
	CONSTRAINT fk_recommendation_outcomes_recommendation_id FOREIGN KEY(recommendation_id) REFERENCES recommendations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_recommendation_outcomes_recommendation_id UNIQUE (recommendation_id)
);
INSERT INTO recommendation_outcomes VALUES (1, 1, 9.013, 0, 80.0, 20.0);
INSERT INTO recommendation_outcomes VALUES (2, 2, 400.15, 0, 80.0, 20.0);
INSERT INTO recommendation_outcomes VALUES (3, 3, 9.013, 1, 20.0, 50.0);
INSERT INTO recommendation_outcomes VALUES (4, 4, 400.15, 0, 20.0, 50.0);

CREATE TABLE sleep (
	cycle_id INTEGER, 
	nap BOOLEAN NOT NULL, 
	total_asleep_time_milli INTEGER, 
	total_in_bed_time_milli INTEGER, 
	total_light_sleep_time_milli INTEGER, 
	total_slow_wave_sleep_time_milli INTEGER, 
	total_rem_sleep_time_milli INTEGER, 
	total_awake_time_milli INTEGER, 
	sleep_need_milli INTEGER, 
	sleep_debt_milli INTEGER, 
	sleep_performance_percentage DOUBLE, 
	sleep_efficiency_percentage DOUBLE, 
	sleep_consistency_percentage DOUBLE, 
	respiratory_rate DOUBLE, 
	whoop_id TEXT, 
	start DATETIME NOT NULL, 
	"end" DATETIME, 
	utc_offset_minutes INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_sleep PRIMARY KEY (id), 
	CONSTRAINT fk_sleep_cycle_id FOREIGN KEY(cycle_id) REFERENCES cycles (id) ON DELETE SET NULL, 
	CONSTRAINT fk_sleep_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_sleep_whoop_id UNIQUE (whoop_id)
);
INSERT INTO sleep VALUES (1, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, 'f63f8bce-adfd-528a-9475-a75458149629', '2026-03-09 22:50:21.000000', '2026-03-10 06:00:21.000000', 60, 1, 1, '2026-03-16 09:00:04.434922');
INSERT INTO sleep VALUES (2, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, '3615da62-9aac-5fb5-b4d6-feb13028e01b', '2026-03-10 22:50:21.000000', '2026-03-11 06:00:21.000000', 60, 2, 1, '2026-03-16 09:00:04.434932');
INSERT INTO sleep VALUES (3, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, '5d4d38e5-8e0e-52a7-b170-7ff90ea6e97c', '2026-03-11 22:50:21.000000', '2026-03-12 06:00:21.000000', 60, 3, 1, '2026-03-16 09:00:04.434937');
INSERT INTO sleep VALUES (4, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, 'a063da7a-48a8-5e9d-b144-afd15edf00c9', '2026-03-12 22:50:21.000000', '2026-03-13 06:00:21.000000', 60, 4, 1, '2026-03-16 09:00:04.434940');
INSERT INTO sleep VALUES (5, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, 'f0e3ca54-be6e-516b-9ef6-578fc772772b', '2026-03-13 22:50:21.000000', '2026-03-14 06:00:21.000000', 60, 5, 1, '2026-03-16 09:00:04.434944');
INSERT INTO sleep VALUES (6, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, '9c3af23e-9154-55fa-8d33-714923693dc6', '2026-03-14 22:50:21.000000', '2026-03-15 06:00:21.000000', 60, 6, 1, '2026-03-16 09:00:04.434947');
INSERT INTO sleep VALUES (7, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, 'a0d4d927-2217-560e-98a9-e4cf67849248', '2026-03-15 22:50:21.000000', '2026-03-16 06:00:21.000000', 60, 7, 1, '2026-03-16 09:00:04.434950');
INSERT INTO sleep VALUES (8, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, 'f321d2f9-ef02-583f-930e-2ae02fdd38ff', '2026-03-16 22:50:21.000000', '2026-03-17 06:00:21.000000', 60, 8, 1, '2026-03-17 09:00:00.038228');
INSERT INTO sleep VALUES (9, 0, 24009000, 25803000, 12003000, 5403000, 6603000, 1803000, 28200000, 720000, 85.0, 93.0, 75.0, 15.2, '36eb9f1b-e48a-587e-acbc-63bc9d89d779', '2026-03-17 22:50:21.000000', '2026-03-18 06:00:21.000000', 60, 9, 1, '2026-03-18 09:00:00.251249');

CREATE TABLE workout (
	cycle_id INTEGER, 
	sport_name TEXT, 
	strain DOUBLE, 
	kilojoule DOUBLE, 
	average_heart_rate DOUBLE, 
	max_heart_rate DOUBLE, 
	zone_one_minutes DOUBLE, 
	zone_two_minutes DOUBLE, 
	zone_three_minutes DOUBLE, 
	zone_four_minutes DOUBLE, 
	zone_five_minutes DOUBLE, 
	distance_meter DOUBLE, 
	altitude_gain_meter DOUBLE, 
	whoop_id TEXT, 
	start DATETIME NOT NULL, 
	"end" DATETIME, 
	utc_offset_minutes INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_workout PRIMARY KEY (id), 
	CONSTRAINT fk_workout_cycle_id FOREIGN KEY(cycle_id) REFERENCES cycles (id) ON DELETE SET NULL, 
	CONSTRAINT fk_workout_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_workout_whoop_id UNIQUE (whoop_id)
);
INSERT INTO workout VALUES (7, 'Running', 8.5, 9623.7, 70.0, 170.0, 3.5, 7.0, 10.5, 7.0, 0.0, 6120.5, 48.25, '9dd61ae7-6bd6-5962-a7d4-5f157aa410b0', '2026-03-16 09:00:21.000000', '2026-03-16 09:35:21.000000', 60, 1, 1, '2026-03-16 09:00:04.448937');

CREATE TABLE recovery (
	cycle_id INTEGER NOT NULL, 
	sleep_id INTEGER, 
	whoop_id TEXT, 
	recovery_score DOUBLE, 
	hrv_rmssd_milli DOUBLE, 
	resting_heart_rate DOUBLE, 
	spo2_percentage DOUBLE, 
	skin_temp_celsius DOUBLE, 
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_recovery PRIMARY KEY (id), 
	CONSTRAINT fk_recovery_cycle_id FOREIGN KEY(cycle_id) REFERENCES cycles (id) ON DELETE CASCADE, 
	CONSTRAINT fk_recovery_sleep_id FOREIGN KEY(sleep_id) REFERENCES sleep (id) ON DELETE SET NULL, 
	CONSTRAINT fk_recovery_user_id FOREIGN KEY(user_id) REFERENCES users (user_id) ON DELETE CASCADE, 
	CONSTRAINT uq_recovery_cycle_id UNIQUE (cycle_id)
);
INSERT INTO recovery VALUES (1, 1, '739685', 50.0, 60.02, 60.0, 96.5, 33.9, 1, 1, '2026-03-16 09:00:04.443667');
INSERT INTO recovery VALUES (2, 2, '739686', 50.0, 60.02, 60.0, 96.5, 33.9, 2, 1, '2026-03-16 09:00:04.443678');
INSERT INTO recovery VALUES (3, 3, '739687', 50.0, 60.02, 60.0, 96.5, 33.9, 3, 1, '2026-03-16 09:00:04.443682');
INSERT INTO recovery VALUES (4, 4, '739688', 50.0, 60.02, 60.0, 96.5, 33.9, 4, 1, '2026-03-16 09:00:04.443686');
INSERT INTO recovery VALUES (5, 5, '739689', 50.0, 60.02, 60.0, 96.5, 33.9, 5, 1, '2026-03-16 09:00:04.443689');
INSERT INTO recovery VALUES (6, 6, '739690', 50.0, 60.02, 60.0, 96.5, 33.9, 6, 1, '2026-03-16 09:00:04.443692');
INSERT INTO recovery VALUES (7, 7, '739691', 80.0, 60.02, 60.0, 96.5, 33.9, 7, 1, '2026-03-16 09:00:04.443696');
INSERT INTO recovery VALUES (8, 8, '739692', 20.0, 60.02, 60.0, 96.5, 33.9, 8, 1, '2026-03-17 09:00:00.046590');
INSERT INTO recovery VALUES (9, 9, '739693', 50.0, 60.02, 60.0, 96.5, 33.9, 9, 1, '2026-03-18 09:00:00.277564');

CREATE TABLE safety_audit (
	id INTEGER NOT NULL, 
	session_id INTEGER, 
	passed BOOLEAN NOT NULL, 
	reasons JSON NOT NULL, 
	check_version TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_safety_audit PRIMARY KEY (id), 
	CONSTRAINT fk_safety_audit_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE SET NULL
);
INSERT INTO safety_audit VALUES (1, 24, 0, '["a verdict", "a treatment"]', 'labs-1', '2026-03-18 09:00:04.698844');

CREATE TABLE compile_cursors (
	kind TEXT NOT NULL, 
	cursor TEXT NOT NULL, 
	CONSTRAINT pk_compile_cursors PRIMARY KEY (kind)
);
INSERT INTO compile_cursors VALUES ('study', 'document 10');
INSERT INTO compile_cursors VALUES ('compile', 'mention 17 of 17, weighting 1');
INSERT INTO compile_cursors VALUES ('lint', '2026-03-18, mention 17 of 17, weighting 1');
INSERT INTO compile_cursors VALUES ('briefs', '2026-03-18, document 10, memory 7, page 5');
INSERT INTO compile_cursors VALUES ('polish', 'page 5');

CREATE TABLE sources (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR(32) NOT NULL, 
	title TEXT NOT NULL, 
	location TEXT NOT NULL, 
	weighting VARCHAR(32) NOT NULL, 
	problem TEXT NOT NULL, 
	place TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT uq_sources_location UNIQUE (location)
);
INSERT INTO sources VALUES (1, 'FOLDER', 'notes', '/home/robin/notes', 'OWN', '', '65024 2981940', '2026-03-18 09:00:04.826982');
INSERT INTO sources VALUES (2, 'FEED', 'Coast', 'http://127.0.0.1:1/coast.xml', 'REFERENCE', '', '', '2026-03-18 09:00:05.530912');
INSERT INTO sources VALUES (3, 'FEED', 'Weekly', 'http://127.0.0.1:1/weekly.xml', 'REFERENCE', '', '', '2026-03-18 09:00:05.887808');

CREATE TABLE wiki_entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	title TEXT NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	notes TEXT NOT NULL, 
	is_edited BOOLEAN NOT NULL, 
	is_hidden BOOLEAN NOT NULL, 
	struck JSON NOT NULL, 
	summary JSON, 
	reviewed TEXT NOT NULL, 
	basis TEXT NOT NULL, 
	content_hash TEXT NOT NULL, 
	signature TEXT NOT NULL, 
	sources JSON NOT NULL, 
	latest_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT uq_wiki_entries_key UNIQUE ("key")
);
INSERT INTO wiki_entries VALUES (1, 'letter to the harbour master', 'Letter to the harbour master', 'CONCEPT', 'The spring tide came in.

It covered the slipway.', 1, 0, '[]', NULL, '', '4f53cda18c2baa0c0354bb5f9a3ecbe5', '0f771401d97a4f1ab0f132cb8255923d', 'none', '{}', NULL, '2026-03-17 09:00:11.169914');
INSERT INTO wiki_entries VALUES (2, 'ines okafor', 'Ines Okafor', 'PERSON', '', 0, 0, '[]', '[["It comes up in several notes.", [1, 2]]]', '5cdb94ed4e76d60babeeb4036a02a066', '5cdb94ed4e76d60babeeb4036a02a066', 'adc41ac508bd917efbb035d09cbeb56c', '6 56 1', '{"1": 5}', '2026-03-18 09:00:04.748649', '2026-03-18 09:00:07.921148');
INSERT INTO wiki_entries VALUES (3, 'harbour lab', 'Harbour Lab', 'CONCEPT', '', 0, 0, '[]', '[["It comes up in several notes.", [7, 8]]]', '5e488d40762468e7499c4efe0301cbaf', '5e488d40762468e7499c4efe0301cbaf', '0a2493b9c5eb260ca7c347a19c74f78d', '4 34 1', '{"1": 3}', '2026-03-18 09:00:04.748649', '2026-03-18 09:00:07.953349');
INSERT INTO wiki_entries VALUES (4, 'tidal power', 'Tidal power', 'CONCEPT', 'Ask about the mooring.', 1, 0, '[]', '[["It comes up in several notes.", [11, 12]]]', 'a7bb81132ac9fb6c6eb6c142f8a7068c', 'a7bb81132ac9fb6c6eb6c142f8a7068c', 'a837d96db144b43ebf9102908c2eeafd', '2 7 1', '{"1": 2}', '2026-03-09 11:00:00.000000', '2026-03-18 09:00:07.976595');
INSERT INTO wiki_entries VALUES (5, '#brief 1', 'Island''s tidal turbine runs a year without repair', 'BRIEF', '', 1, 0, '[]', '[["It comes up in several notes.", [13, 14]]]', 'd668773624525735da43234304e3b0aa', 'd668773624525735da43234304e3b0aa', '522c417cdd63bc77018a2ecc00830c2d', '', '{"3": 1, "2": 1}', '2026-03-18 07:00:05.000000', '2026-03-18 09:00:12.168984');

CREATE TABLE briefs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	status VARCHAR(32) NOT NULL, 
	anchor_wiki_ids JSON NOT NULL, 
	page_id INTEGER, 
	decided_at DATETIME, 
	created_at DATETIME NOT NULL, opened_at DATETIME, signals JSON, 
	CONSTRAINT fk_briefs_page_id FOREIGN KEY(page_id) REFERENCES wiki_entries (id) ON DELETE SET NULL
);
INSERT INTO briefs VALUES (1, 'FILED', '[4]', 5, '2026-03-18 09:00:12.172522', '2026-03-18 09:00:08.359875', '2026-03-18 09:00:11.988400', '[0.710560405254364, 1.0, 0.9230453279157985]');
INSERT INTO briefs VALUES (2, 'DRAFT', '[]', NULL, NULL, '2026-03-18 09:00:08.366282', NULL, '[0.4981737077236176, 0.0, 0.92304532816233]');

CREATE TABLE compile_runs (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	source_id INTEGER, 
	status VARCHAR(32) NOT NULL, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	cursor TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	process INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	CONSTRAINT pk_compile_runs PRIMARY KEY (id), 
	CONSTRAINT fk_compile_runs_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);
INSERT INTO compile_runs VALUES (1, 'read', 1, 'DONE', 8, 8, 'file 8 of 8', '7 added and 1 skipped.', 6787, '2026-03-18 09:00:04.835906', '2026-03-18 09:00:05.093107');
INSERT INTO compile_runs VALUES (2, 'poll', 2, 'DONE', 0, 0, '"1"', 'Nothing is new.', 6787, '2026-03-18 09:00:06.053424', '2026-03-18 09:00:06.451486');
INSERT INTO compile_runs VALUES (3, 'poll', 3, 'FAILED', 0, 0, '', '127.0.0.1:1 answered 429 Too Many Requests.', 6787, '2026-03-18 09:00:06.476065', '2026-03-18 09:00:06.494331');
INSERT INTO compile_runs VALUES (4, 'study', NULL, 'DONE', 10, 10, 'document 10', '10 documents.', 6787, '2026-03-18 09:00:07.696932', '2026-03-18 09:00:07.812822');
INSERT INTO compile_runs VALUES (5, 'compile', NULL, 'DONE', 4, 4, 'mention 17 of 17, weighting 1', '3 pages changed.', 6787, '2026-03-18 09:00:07.871409', '2026-03-18 09:00:08.028025');
INSERT INTO compile_runs VALUES (6, 'lint', NULL, 'DONE', 0, 0, '2026-03-18, mention 17 of 17, weighting 1', '4 findings.', 6787, '2026-03-18 09:00:08.059217', '2026-03-18 09:00:08.081068');
INSERT INTO compile_runs VALUES (7, 'briefs', NULL, 'DONE', 0, 0, '2026-03-18, document 10, memory 6, page 4', '2 new briefs and 2 new cards.', 6787, '2026-03-18 09:00:08.185545', '2026-03-18 09:00:08.386615');
INSERT INTO compile_runs VALUES (8, 'embed', NULL, 'DONE', 39, 39, 'item 1', '39 items.', 6787, '2026-03-18 09:00:08.807658', '2026-03-18 09:00:08.807870');
INSERT INTO compile_runs VALUES (9, 'embed', NULL, 'DONE', 1, 1, 'item 57', '1 item.', 6787, '2026-03-18 09:00:09.323347', '2026-03-18 09:00:09.323577');
INSERT INTO compile_runs VALUES (10, 'polish', NULL, 'DONE', 0, 0, 'page 2', 'A page with 6 claims.', 6787, '2026-03-18 09:00:09.975610', '2026-03-18 09:00:09.995033');
INSERT INTO compile_runs VALUES (11, 'polish', NULL, 'DONE', 0, 0, 'page 3', 'A page with 4 claims.', 6787, '2026-03-18 09:00:10.075387', '2026-03-18 09:00:10.110548');
INSERT INTO compile_runs VALUES (12, 'polish', NULL, 'DONE', 0, 0, 'page 4', 'A page with 2 claims.', 6787, '2026-03-18 09:00:10.217704', '2026-03-18 09:00:10.253678');
INSERT INTO compile_runs VALUES (13, 'poll', 3, 'FAILED', 0, 0, '', '127.0.0.1:1 answered 429 Too Many Requests.', 6787, '2026-03-18 17:00:04.578870', '2026-03-18 17:00:04.585188');
INSERT INTO compile_runs VALUES (14, 'poll', 2, 'DONE', 0, 0, '"1"', 'Nothing is new.', 6787, '2026-03-18 17:00:04.593716', '2026-03-18 17:00:04.737919');
INSERT INTO compile_runs VALUES (15, 'briefs', NULL, 'DONE', 0, 0, '2026-03-18, document 10, memory 7, page 5', '0 new briefs and 0 new cards.', 6787, '2026-03-18 17:00:04.759396', '2026-03-18 17:00:04.851762');
INSERT INTO compile_runs VALUES (16, 'embed', NULL, 'DONE', 9, 9, 'item 64', '9 items.', 6787, '2026-03-18 17:00:04.908223', '2026-03-18 17:00:04.908426');
INSERT INTO compile_runs VALUES (17, 'polish', NULL, 'DONE', 0, 0, 'page 5', 'A page with 2 claims.', 6787, '2026-03-18 17:00:05.022489', '2026-03-18 17:00:05.037635');
INSERT INTO compile_runs VALUES (18, 'lint', NULL, 'DONE', 0, 0, '2026-03-18, mention 17 of 17, weighting 1', '3 findings.', 6787, '2026-03-18 17:30:01.299247', '2026-03-18 17:30:01.310916');

CREATE TABLE feeds (
	id INTEGER NOT NULL, 
	source_id INTEGER NOT NULL, 
	may_be_local BOOLEAN NOT NULL, 
	etag TEXT NOT NULL, 
	last_modified TEXT NOT NULL, 
	last_success_at DATETIME, 
	last_failure_at DATETIME, 
	failures INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	retry_after DATETIME, 
	next_poll_at DATETIME, 
	CONSTRAINT pk_feeds PRIMARY KEY (id), 
	CONSTRAINT fk_feeds_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);
INSERT INTO feeds VALUES (1, 2, 1, '"1"', '', '2026-03-18 17:00:04.736084', NULL, 0, '', NULL, '2026-03-18 18:00:04.736095');
INSERT INTO feeds VALUES (2, 3, 1, '', '', '2026-03-18 09:00:05.900747', '2026-03-18 17:00:04.583186', 2, '127.0.0.1:1 answered 429 Too Many Requests.', '2026-03-18 17:10:04.582670', '2026-03-18 17:30:04.583065');

CREATE TABLE knowledge_edges (
	id INTEGER NOT NULL, 
	from_id INTEGER NOT NULL, 
	to_id INTEGER NOT NULL, 
	relation VARCHAR(32) NOT NULL, 
	is_compiled BOOLEAN NOT NULL, 
	CONSTRAINT pk_knowledge_edges PRIMARY KEY (id), 
	CONSTRAINT fk_knowledge_edges_from_id FOREIGN KEY(from_id) REFERENCES wiki_entries (id) ON DELETE CASCADE, 
	CONSTRAINT fk_knowledge_edges_to_id FOREIGN KEY(to_id) REFERENCES wiki_entries (id) ON DELETE CASCADE, 
	CONSTRAINT uq_knowledge_edges_from_id_to_id UNIQUE (from_id, to_id)
);
INSERT INTO knowledge_edges VALUES (1, 3, 2, 'MENTIONS', 1);
INSERT INTO knowledge_edges VALUES (2, 2, 3, 'PART_OF', 1);
INSERT INTO knowledge_edges VALUES (3, 5, 4, 'ABOUT', 0);

CREATE TABLE source_files (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	skipped JSON, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_source_files_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE, 
	CONSTRAINT uq_source_files_source_id_name UNIQUE (source_id, name)
);
INSERT INTO source_files VALUES (1, 1, 'Broken.pdf', '13 1773824404748528003 100644', '[["Broken.pdf", "It is no PDF that can be read."]]', '2026-03-18 09:00:05.059006');
INSERT INTO source_files VALUES (2, 1, 'Templates/Person.md', '78 1773824404748595952 100644', NULL, '2026-03-18 09:00:05.059018');
INSERT INTO source_files VALUES (3, 1, '2026-03-09 Reading.md', '95 1773824404748486995 100644', NULL, '2026-03-18 09:00:05.059022');
INSERT INTO source_files VALUES (4, 1, '2026-03-02 Visit.md', '113 1773824404748406887 100644', NULL, '2026-03-18 09:00:05.059026');
INSERT INTO source_files VALUES (5, 1, 'Survey.vtt', '319 1773824404748467922 100644', NULL, '2026-03-18 09:00:05.059029');
INSERT INTO source_files VALUES (6, 1, 'Sourdough.md', '94 1773824404748369932 100644', NULL, '2026-03-18 09:00:05.059033');
INSERT INTO source_files VALUES (7, 1, 'Harbour Lab.md', '96 1773824404748506069 100644', NULL, '2026-03-18 09:00:05.059036');
INSERT INTO source_files VALUES (8, 1, 'People/Ines Okafor.md', '111 1773824404748648881 100644', NULL, '2026-03-18 09:00:05.059039');

CREATE TABLE source_weightings (
	id INTEGER NOT NULL, 
	source_id INTEGER NOT NULL, 
	"before" VARCHAR(32) NOT NULL, 
	"after" VARCHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_source_weightings PRIMARY KEY (id), 
	CONSTRAINT fk_source_weightings_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);
INSERT INTO source_weightings VALUES (1, 1, 'LIBRARY', 'OWN', '2026-03-18 09:00:05.215386');

CREATE TABLE wiki_link_candidates (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	from_id INTEGER NOT NULL, 
	to_id INTEGER NOT NULL, 
	shared INTEGER NOT NULL, 
	is_rejected BOOLEAN NOT NULL, 
	CONSTRAINT fk_wiki_link_candidates_from_id FOREIGN KEY(from_id) REFERENCES wiki_entries (id) ON DELETE CASCADE, 
	CONSTRAINT fk_wiki_link_candidates_to_id FOREIGN KEY(to_id) REFERENCES wiki_entries (id) ON DELETE CASCADE, 
	CONSTRAINT uq_wiki_link_candidates_from_id_to_id UNIQUE (from_id, to_id)
);
INSERT INTO wiki_link_candidates VALUES (1, 2, 4, 2, 0);

CREATE TABLE wiki_patch_events (
	id INTEGER NOT NULL, 
	page_id INTEGER NOT NULL, 
	"trigger" VARCHAR(32) NOT NULL, 
	source_id INTEGER, 
	before_hash TEXT NOT NULL, 
	after_hash TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_wiki_patch_events PRIMARY KEY (id), 
	CONSTRAINT fk_wiki_patch_events_page_id FOREIGN KEY(page_id) REFERENCES wiki_entries (id) ON DELETE CASCADE
);
INSERT INTO wiki_patch_events VALUES (1, 1, 'EDIT', NULL, '', 'a9ffb4967ba14744c7871ac8066f273d', '2026-03-17 09:00:11.173290');
INSERT INTO wiki_patch_events VALUES (2, 1, 'EDIT', NULL, 'a9ffb4967ba14744c7871ac8066f273d', '0f771401d97a4f1ab0f132cb8255923d', '2026-03-17 09:00:11.205982');
INSERT INTO wiki_patch_events VALUES (3, 2, 'SOURCE_ADDED', 1, '', 'e762228b0e95327547b987bef71246eb', '2026-03-18 09:00:07.950975');
INSERT INTO wiki_patch_events VALUES (4, 3, 'SOURCE_ADDED', 1, '', '7406405d1460e711fa0953f1b955bd46', '2026-03-18 09:00:07.970818');
INSERT INTO wiki_patch_events VALUES (5, 4, 'SOURCE_ADDED', 1, '', '776de1802bcc80474cf70702fe66a0b6', '2026-03-18 09:00:07.991548');
INSERT INTO wiki_patch_events VALUES (6, 2, 'MODEL', NULL, 'e762228b0e95327547b987bef71246eb', 'adc41ac508bd917efbb035d09cbeb56c', '2026-03-18 09:00:09.991215');
INSERT INTO wiki_patch_events VALUES (7, 3, 'MODEL', NULL, '7406405d1460e711fa0953f1b955bd46', '0a2493b9c5eb260ca7c347a19c74f78d', '2026-03-18 09:00:10.102288');
INSERT INTO wiki_patch_events VALUES (8, 4, 'MODEL', NULL, '776de1802bcc80474cf70702fe66a0b6', 'ce60e695c4adea2f553eaeb15a84f1d6', '2026-03-18 09:00:10.241939');
INSERT INTO wiki_patch_events VALUES (9, 4, 'EDIT', NULL, 'ce60e695c4adea2f553eaeb15a84f1d6', 'a837d96db144b43ebf9102908c2eeafd', '2026-03-18 09:00:11.658501');
INSERT INTO wiki_patch_events VALUES (10, 5, 'BRIEF_FILED', 3, '', 'cc87c2d92056884a2b35e988dab128df', '2026-03-18 09:00:12.174470');
INSERT INTO wiki_patch_events VALUES (11, 5, 'MODEL', NULL, 'cc87c2d92056884a2b35e988dab128df', '522c417cdd63bc77018a2ecc00830c2d', '2026-03-18 17:00:05.033745');

CREATE TABLE source_documents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source_id INTEGER NOT NULL, 
	file_id INTEGER, 
	"key" TEXT NOT NULL, 
	identity TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	genre VARCHAR(32) NOT NULL, 
	title TEXT NOT NULL, 
	author TEXT NOT NULL, 
	url TEXT NOT NULL, 
	dated_at DATETIME NOT NULL, 
	facts JSON NOT NULL, 
	is_studied BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_source_documents_file_id FOREIGN KEY(file_id) REFERENCES source_files (id) ON DELETE CASCADE, 
	CONSTRAINT fk_source_documents_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);
INSERT INTO source_documents VALUES (1, 1, 4, '439083f38956ba51ece90631552c6ea2', '', 'bbf320074655778cd59b73423e6256d7', 'NOTE', '2026-03-02 Visit', '', '', '2026-03-02 11:00:00.000000', '{"links": [["Ines", "Ines", ""], ["Harbour Lab", "Harbour Lab", ""], ["Tidal power", "Tidal power", ""]]}', 1, '2026-03-18 09:00:05.063003');
INSERT INTO source_documents VALUES (2, 1, 3, '439083f38956ba51ece90631552c6ea2', '', '700e93ae6c87ce8b8ac34d6765a2e271', 'NOTE', '2026-03-09 Reading', '', '', '2026-03-09 11:00:00.000000', '{"links": [["Tidal power", "Tidal power", ""], ["Ines Okafor", "Ines Okafor", ""], ["Grid storage", "Grid storage", ""]]}', 1, '2026-03-18 09:00:05.063015');
INSERT INTO source_documents VALUES (3, 1, 7, '439083f38956ba51ece90631552c6ea2', '', '197f04cc078dd3b4828bd2034b515672', 'NOTE', 'Harbour Lab', '', '', '2026-03-18 09:00:04.748506', '{"links": [["Ines Okafor", "Ines", ""]]}', 1, '2026-03-18 09:00:05.063019');
INSERT INTO source_documents VALUES (4, 1, 6, '439083f38956ba51ece90631552c6ea2', '', '94b6b403a4f26c76dc468b681a624e8a', 'NOTE', 'Sourdough', '', '', '2026-03-18 09:00:04.748370', '{}', 1, '2026-03-18 09:00:05.063023');
INSERT INTO source_documents VALUES (5, 1, 5, '439083f38956ba51ece90631552c6ea2', '', '9a64d184b7ee2573380578ff6aa2954f', 'TRANSCRIPT', 'Survey', '', '', '2026-03-18 09:00:04.748468', '{}', 1, '2026-03-18 09:00:05.063026');
INSERT INTO source_documents VALUES (6, 1, 8, '439083f38956ba51ece90631552c6ea2', '', '32253bbc23a346b3fc4629523dfaa22b', 'NOTE', 'Ines Okafor', '', '', '2026-03-18 09:00:04.748649', '{"links": [["Harbour Lab", "Harbour Lab", "org"]], "tags": ["person"], "aliases": ["Ines"]}', 1, '2026-03-18 09:00:05.063029');
INSERT INTO source_documents VALUES (7, 1, 2, '439083f38956ba51ece90631552c6ea2', '', '5dc21658229d99b4776d53d05bd69665', 'NOTE', 'Person', '', '', '2026-03-18 09:00:04.748596', '{"is_template": true}', 1, '2026-03-18 09:00:05.063032');
INSERT INTO source_documents VALUES (8, 2, NULL, 'c41f0b0cfa9aba39e85e70cb27678efe', 'web example.org/Tidal-power-turbine-passes-its-first-year?', '1de7e4dccf8c08c432d4eeec1861266b', 'FEED_ITEM', 'Tidal power turbine passes its first year', '', 'https://example.org/Tidal-power-turbine-passes-its-first-year', '2026-03-18 07:00:05.000000', '{}', 1, '2026-03-18 09:00:05.542853');
INSERT INTO source_documents VALUES (9, 3, NULL, '36c9d0a5bae2d1b0ec80c3b0e59a6ce3', 'web example.org/Island''s-tidal-turbine-runs-a-year-without-repair?', 'bc7d5987c63360112cf5a7be6331880f', 'FEED_ITEM', 'Island''s tidal turbine runs a year without repair', '', 'https://example.org/Island''s-tidal-turbine-runs-a-year-without-repair', '2026-03-18 07:00:05.000000', '{}', 1, '2026-03-18 09:00:05.897818');
INSERT INTO source_documents VALUES (10, 3, NULL, '6c01720f1a4727b1a55d2fe2f7c31731', 'web example.org/Why-sourdough-starters-go-flat?', 'f2123cdc9c7804bc8fc504f7f02dfe88', 'FEED_ITEM', 'Why sourdough starters go flat', '', 'https://example.org/Why-sourdough-starters-go-flat', '2026-03-18 07:00:05.000000', '{}', 1, '2026-03-18 09:00:05.897832');

CREATE TABLE feed_items (
	id INTEGER NOT NULL, 
	source_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	document_id INTEGER, 
	CONSTRAINT pk_feed_items PRIMARY KEY (id), 
	CONSTRAINT fk_feed_items_document_id FOREIGN KEY(document_id) REFERENCES source_documents (id) ON DELETE SET NULL, 
	CONSTRAINT fk_feed_items_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE, 
	CONSTRAINT uq_feed_items_source_id_key UNIQUE (source_id, "key")
);
INSERT INTO feed_items VALUES (1, 2, 'c41f0b0cfa9aba39e85e70cb27678efe', 8);
INSERT INTO feed_items VALUES (2, 3, '36c9d0a5bae2d1b0ec80c3b0e59a6ce3', 9);
INSERT INTO feed_items VALUES (3, 3, '6c01720f1a4727b1a55d2fe2f7c31731', 10);

CREATE TABLE source_passages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	place TEXT NOT NULL, 
	speaker TEXT NOT NULL, 
	CONSTRAINT fk_source_passages_document_id FOREIGN KEY(document_id) REFERENCES source_documents (id) ON DELETE CASCADE
);
INSERT INTO source_passages VALUES (1, 1, 0, 'Met Ines at Harbour Lab to talk about Tidal power. The pilot turbine gives 40 kW at spring tide.', '', '');
INSERT INTO source_passages VALUES (2, 2, 0, 'Tidal power is steadier than wind, says Ines Okafor.
See Grid storage.', 'Turbines', '');
INSERT INTO source_passages VALUES (3, 3, 0, 'A workshop by the docks that builds tide gauges.
It was founded by Ines.', '', '');
INSERT INTO source_passages VALUES (4, 4, 0, 'Feed the starter twice a day. Bake the loaf at 240 degrees for forty minutes in a covered pot.', '', '');
INSERT INTO source_passages VALUES (5, 5, 0, 'I will send the gauge drawings to the harbour master by Friday.', '00:01', 'Ines Okafor');
INSERT INTO source_passages VALUES (6, 5, 1, 'Let me share my screen. That will fix the view for you. Ines, can you book the boat for the survey?', '01:10', 'Tom Reyes');
INSERT INTO source_passages VALUES (7, 6, 0, 'Type: person
Org: Harbour Lab
Aliases: Ines', 'Properties', '');
INSERT INTO source_passages VALUES (8, 6, 1, 'She leads the sensor team and keeps bees on the roof.', '', '');
INSERT INTO source_passages VALUES (9, 7, 0, 'created: {{date}} org: [[Harbour Lab]]', 'Properties', '');
INSERT INTO source_passages VALUES (10, 7, 1, 'A template for a quokka keeper.', '', '');
INSERT INTO source_passages VALUES (11, 8, 0, 'A tidal turbine in the firth has run for a full year without repair, and supplied 12% of the island.', '', '');
INSERT INTO source_passages VALUES (12, 9, 0, 'Engineers say that the tidal power turbine has supplied the island for a year with no repair at all.', '', '');
INSERT INTO source_passages VALUES (13, 10, 0, 'Bakers who feed a sourdough starter too rarely find that the bread no longer rises in the oven.', '', '');

CREATE TABLE action_items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	passage_id INTEGER, 
	text TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	due TEXT NOT NULL, 
	answered_at DATETIME, 
	CONSTRAINT fk_action_items_document_id FOREIGN KEY(document_id) REFERENCES source_documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_action_items_passage_id FOREIGN KEY(passage_id) REFERENCES source_passages (id) ON DELETE SET NULL
);
INSERT INTO action_items VALUES (1, 5, 5, 'I will send the gauge drawings to the harbour master by Friday.', 'Ines Okafor', 'friday', '2026-03-18 09:00:11.810614');
INSERT INTO action_items VALUES (2, 5, 6, 'Ines, can you book the boat for the survey?', 'Ines', '', NULL);

CREATE TABLE brief_items (
	id INTEGER NOT NULL, 
	brief_id INTEGER NOT NULL, 
	document_id INTEGER NOT NULL, 
	passage_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	quote TEXT NOT NULL, 
	CONSTRAINT pk_brief_items PRIMARY KEY (id), 
	CONSTRAINT fk_brief_items_brief_id FOREIGN KEY(brief_id) REFERENCES briefs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_brief_items_document_id FOREIGN KEY(document_id) REFERENCES source_documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_brief_items_passage_id FOREIGN KEY(passage_id) REFERENCES source_passages (id) ON DELETE CASCADE
);
INSERT INTO brief_items VALUES (1, 1, 9, 12, 0, 'Engineers say that the tidal power turbine has supplied the island for a year with no repair at all.');
INSERT INTO brief_items VALUES (2, 1, 8, 11, 1, 'A tidal turbine in the firth has run for a full year without repair, and supplied 12% of the island.');
INSERT INTO brief_items VALUES (3, 2, 10, 13, 0, 'Bakers who feed a sourdough starter too rarely find that the bread no longer rises in the oven.');

CREATE TABLE wiki_claims (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	page_id INTEGER NOT NULL, 
	passage_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	quote TEXT NOT NULL, 
	CONSTRAINT fk_wiki_claims_page_id FOREIGN KEY(page_id) REFERENCES wiki_entries (id) ON DELETE CASCADE, 
	CONSTRAINT fk_wiki_claims_passage_id FOREIGN KEY(passage_id) REFERENCES source_passages (id) ON DELETE CASCADE
);
INSERT INTO wiki_claims VALUES (1, 2, 8, 0, 'She leads the sensor team and keeps bees on the roof.');
INSERT INTO wiki_claims VALUES (2, 2, 7, 1, 'Org: Harbour Lab');
INSERT INTO wiki_claims VALUES (3, 2, 3, 2, 'It was founded by Ines.');
INSERT INTO wiki_claims VALUES (4, 2, 5, 3, 'I will send the gauge drawings to the harbour master by Friday.');
INSERT INTO wiki_claims VALUES (5, 2, 2, 4, 'Tidal power is steadier than wind, says Ines Okafor.');
INSERT INTO wiki_claims VALUES (6, 2, 1, 5, 'Met Ines at Harbour Lab to talk about Tidal power.');
INSERT INTO wiki_claims VALUES (7, 3, 3, 0, 'A workshop by the docks that builds tide gauges.');
INSERT INTO wiki_claims VALUES (8, 3, 3, 1, 'It was founded by Ines.');
INSERT INTO wiki_claims VALUES (9, 3, 7, 2, 'Org: Harbour Lab');
INSERT INTO wiki_claims VALUES (10, 3, 1, 3, 'Met Ines at Harbour Lab to talk about Tidal power.');
INSERT INTO wiki_claims VALUES (11, 4, 2, 0, 'Tidal power is steadier than wind, says Ines Okafor.');
INSERT INTO wiki_claims VALUES (12, 4, 1, 1, 'Met Ines at Harbour Lab to talk about Tidal power.');
INSERT INTO wiki_claims VALUES (13, 5, 12, 0, 'Engineers say that the tidal power turbine has supplied the island for a year with no repair at all.');
INSERT INTO wiki_claims VALUES (14, 5, 11, 1, 'A tidal turbine in the firth has run for a full year without repair, and supplied 12% of the island.');

CREATE TABLE wiki_mentions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	passage_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	how VARCHAR(32) NOT NULL, 
	quote TEXT NOT NULL, 
	is_person BOOLEAN NOT NULL, 
	field TEXT NOT NULL, 
	CONSTRAINT fk_wiki_mentions_document_id FOREIGN KEY(document_id) REFERENCES source_documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_wiki_mentions_passage_id FOREIGN KEY(passage_id) REFERENCES source_passages (id) ON DELETE CASCADE
);
INSERT INTO wiki_mentions VALUES (1, 1, 1, 'ines', 'Ines', 'LINK', 'Met Ines at Harbour Lab to talk about Tidal power.', 0, '');
INSERT INTO wiki_mentions VALUES (2, 1, 1, 'harbour lab', 'Harbour Lab', 'LINK', 'Met Ines at Harbour Lab to talk about Tidal power.', 0, '');
INSERT INTO wiki_mentions VALUES (3, 1, 1, 'tidal power', 'Tidal power', 'LINK', 'Met Ines at Harbour Lab to talk about Tidal power.', 0, '');
INSERT INTO wiki_mentions VALUES (4, 2, 2, 'tidal power', 'Tidal power', 'LINK', 'Tidal power is steadier than wind, says Ines Okafor.', 0, '');
INSERT INTO wiki_mentions VALUES (5, 2, 2, 'ines okafor', 'Ines Okafor', 'LINK', 'Tidal power is steadier than wind, says Ines Okafor.', 0, '');
INSERT INTO wiki_mentions VALUES (6, 2, 2, 'grid storage', 'Grid storage', 'LINK', 'See Grid storage.', 0, '');
INSERT INTO wiki_mentions VALUES (7, 3, 3, 'harbour lab', 'Harbour Lab', 'OWN', 'A workshop by the docks that builds tide gauges.', 0, '');
INSERT INTO wiki_mentions VALUES (8, 3, 3, 'harbour lab', 'Harbour Lab', 'OWN', 'It was founded by Ines.', 0, '');
INSERT INTO wiki_mentions VALUES (9, 3, 3, 'ines okafor', 'Ines Okafor', 'LINK', 'It was founded by Ines.', 0, '');
INSERT INTO wiki_mentions VALUES (10, 4, 4, 'sourdough', 'Sourdough', 'OWN', 'Feed the starter twice a day.', 0, '');
INSERT INTO wiki_mentions VALUES (11, 4, 4, 'sourdough', 'Sourdough', 'OWN', 'Bake the loaf at 240 degrees for forty minutes in a covered pot.', 0, '');
INSERT INTO wiki_mentions VALUES (12, 5, 5, 'ines okafor', 'Ines Okafor', 'VOICE', 'I will send the gauge drawings to the harbour master by Friday.', 1, '');
INSERT INTO wiki_mentions VALUES (13, 5, 6, 'tom reye', 'Tom Reyes', 'VOICE', 'Ines, can you book the boat for the survey?', 1, '');
INSERT INTO wiki_mentions VALUES (14, 6, 8, 'ines okafor', 'Ines Okafor', 'OWN', 'She leads the sensor team and keeps bees on the roof.', 1, '');
INSERT INTO wiki_mentions VALUES (15, 6, 7, 'ines okafor', 'Ines Okafor', 'OWN', 'Org: Harbour Lab', 1, '');
INSERT INTO wiki_mentions VALUES (16, 6, 7, 'ines', 'ines okafor', 'ALIAS', '', 0, '');
INSERT INTO wiki_mentions VALUES (17, 6, 7, 'harbour lab', 'Harbour Lab', 'LINK', 'Org: Harbour Lab', 0, 'org');

CREATE TABLE discourse_opportunities (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	brief_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	rank INTEGER NOT NULL, 
	score DOUBLE NOT NULL, 
	memory_id INTEGER, 
	page_id INTEGER, 
	CONSTRAINT fk_discourse_opportunities_brief_id FOREIGN KEY(brief_id) REFERENCES briefs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_discourse_opportunities_memory_id FOREIGN KEY(memory_id) REFERENCES memories (memory_id) ON DELETE CASCADE, 
	CONSTRAINT fk_discourse_opportunities_page_id FOREIGN KEY(page_id) REFERENCES wiki_entries (id) ON DELETE CASCADE
);
INSERT INTO discourse_opportunities VALUES (1, 1, '2026-03-18', 1, 0.90286493804594392, NULL, 4);
INSERT INTO discourse_opportunities VALUES (2, 2, '2026-03-18', 2, 0.59047824053985054, 3, NULL);

CREATE TABLE lint_findings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR(32) NOT NULL, 
	page_id INTEGER, 
	mention_id INTEGER, 
	memory_id INTEGER, 
	claim_id INTEGER, 
	other_claim_id INTEGER, 
	is_dismissed BOOLEAN NOT NULL, 
	CONSTRAINT fk_lint_findings_claim_id FOREIGN KEY(claim_id) REFERENCES wiki_claims (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lint_findings_memory_id FOREIGN KEY(memory_id) REFERENCES memories (memory_id) ON DELETE CASCADE, 
	CONSTRAINT fk_lint_findings_mention_id FOREIGN KEY(mention_id) REFERENCES wiki_mentions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lint_findings_other_claim_id FOREIGN KEY(other_claim_id) REFERENCES wiki_claims (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lint_findings_page_id FOREIGN KEY(page_id) REFERENCES wiki_entries (id) ON DELETE CASCADE
);
INSERT INTO lint_findings VALUES (1, 'WEAK_PROVENANCE', 1, NULL, NULL, NULL, NULL, 0);
INSERT INTO lint_findings VALUES (2, 'ORPHAN', 1, NULL, NULL, NULL, NULL, 0);
INSERT INTO lint_findings VALUES (4, 'MISSING_PAGE', NULL, 6, NULL, NULL, NULL, 0);
INSERT INTO lint_findings VALUES (5, 'CONTRADICTION', 2, NULL, NULL, 1, 2, 0);
INSERT INTO lint_findings VALUES (6, 'CONTRADICTION', 3, NULL, NULL, 7, 8, 0);
INSERT INTO lint_findings VALUES (7, 'CONTRADICTION', 4, NULL, NULL, 11, 12, 0);
INSERT INTO lint_findings VALUES (8, 'CONTRADICTION', 5, NULL, NULL, 13, 14, 0);

CREATE TABLE agent_versions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	parent_id INTEGER, 
	undoes_id INTEGER, 
	knob TEXT NOT NULL, 
	config JSON NOT NULL, 
	why TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_agent_versions_parent_id FOREIGN KEY(parent_id) REFERENCES agent_versions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_agent_versions_undoes_id FOREIGN KEY(undoes_id) REFERENCES agent_versions (id) ON DELETE CASCADE
);
INSERT INTO agent_versions VALUES (1, NULL, NULL, 'prompt', '{"writing.touch": "bold"}', 'Replayed on 60 later suggestions, take-up went from 0% (0 of 27) to 100% (14 of 14).', '2026-03-17 09:00:12.898084');
INSERT INTO agent_versions VALUES (2, 1, 1, 'prompt', '{"writing.touch": "even"}', 'You rolled a change back.', '2026-03-17 09:00:13.010111');
INSERT INTO agent_versions VALUES (3, 2, NULL, 'prompt', '{"writing.touch": "light"}', 'Replayed on 90 later suggestions, take-up went from 0% (0 of 48) to 100% (21 of 21).', '2026-03-17 09:00:16.974717');

CREATE TABLE policies (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR(32) NOT NULL, 
	pattern TEXT NOT NULL, 
	action VARCHAR(32) NOT NULL, 
	scope VARCHAR(32) NOT NULL, 
	replacement TEXT, 
	is_on BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL
);
INSERT INTO policies VALUES (1, 'PHRASE', 'synergy', 'REWRITE', 'ALL', 'teamwork', 1, '2026-03-16 09:00:03.338964');
INSERT INTO policies VALUES (2, 'REGEX', 'walrus(es)?', 'WARN', 'ALL', NULL, 1, '2026-03-16 09:00:03.402386');
INSERT INTO policies VALUES (3, 'MODEL', 'Gives legal advice', 'BLOCK', 'DRAFTS', NULL, 0, '2026-03-16 09:00:03.459875');

CREATE TABLE rewrite_events (
	id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	words INTEGER NOT NULL, 
	dimension_deltas JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rewrite_events PRIMARY KEY (id)
);
INSERT INTO rewrite_events VALUES (1, 'voice', 156, '{"sentence_length": -7.0, "rhythm": 11.84, "formality": -3.73, "hedging": 0.0, "vocabulary": 1.4, "presence": 22.14, "asides": -5.13, "emphasis": 0.0}', '2026-03-17 09:00:11.239888');

CREATE TABLE selection_replacements (
	id INTEGER NOT NULL, 
	original TEXT NOT NULL, 
	result TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_selection_replacements PRIMARY KEY (id)
);
INSERT INTO selection_replacements VALUES (1, 'Their is a fault.', 'There is a fault.', '2026-03-17 09:00:11.245551');

CREATE TABLE studio_workspaces (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	created_at DATETIME NOT NULL
);
INSERT INTO studio_workspaces VALUES (1, 'Letters', '2026-03-17 09:00:10.979514');

CREATE TABLE tuning_trials (
	id INTEGER NOT NULL, 
	knob TEXT NOT NULL, 
	until TEXT NOT NULL, 
	is_committed BOOLEAN NOT NULL, 
	why TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_tuning_trials PRIMARY KEY (id)
);
INSERT INTO tuning_trials VALUES (1, 'prompt', '2026-03-17 09:00:12.884766', 1, 'Replayed on 60 later suggestions, take-up went from 0% (0 of 27) to 100% (14 of 14).', '2026-03-17 09:00:12.897022');
INSERT INTO tuning_trials VALUES (2, 'prompt', '2026-03-17 09:00:14.356623', 0, 'Nothing looked better on 120 suggestions.', '2026-03-17 09:00:14.364362');
INSERT INTO tuning_trials VALUES (3, 'prompt', '2026-03-17 09:00:16.957354', 1, 'Replayed on 90 later suggestions, take-up went from 0% (0 of 48) to 100% (21 of 21).', '2026-03-17 09:00:16.973762');

CREATE TABLE voice_portrait (
	id INTEGER NOT NULL, 
	dimension TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_voice_portrait PRIMARY KEY (id), 
	CONSTRAINT uq_voice_portrait_dimension UNIQUE (dimension)
);
INSERT INTO voice_portrait VALUES (1, 'sentence_length', 12.0, '2026-03-17 09:00:10.806050');

CREATE TABLE voice_samples (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL
);
INSERT INTO voice_samples VALUES (1, 'I walked down to the harbour before breakfast. The tide was out, and the boats lay in the mud. Nobody was about, so I sat on the wall and counted gulls. It''s a good way to start a day. I walked down to the harbour before breakfast. The tide was out, and the boats lay in the mud. Nobody was about, so I sat on the wall and counted gulls. It''s a good way to start a day. I walked down to the harbour before breakfast. The tide was out, and the boats lay in the mud. Nobody was about, so I sat on the wall and counted gulls. It''s a good way to start a day. I walked down to the harbour before breakfast. The tide was out, and the boats lay in the mud. Nobody was about, so I sat on the wall and counted gulls. It''s a good way to start a day. ', '2026-03-17 09:00:10.740297');

CREATE TABLE writing_actions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title TEXT NOT NULL, 
	instruction TEXT NOT NULL, 
	created_at DATETIME NOT NULL
);
INSERT INTO writing_actions VALUES (1, 'Haiku', 'Turn it into a haiku.', '2026-03-17 09:00:10.871522');

CREATE TABLE writing_trials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	touch TEXT NOT NULL, 
	is_taken_up BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL
);
INSERT INTO writing_trials VALUES (1, 'even', 0, '2026-03-17 09:00:11.293720');
INSERT INTO writing_trials VALUES (2, 'even', 0, '2026-03-17 09:00:11.308535');
INSERT INTO writing_trials VALUES (3, 'bold', 1, '2026-03-17 09:00:11.320327');
INSERT INTO writing_trials VALUES (4, 'even', 0, '2026-03-17 09:00:11.334471');
INSERT INTO writing_trials VALUES (5, 'bold', 1, '2026-03-17 09:00:11.345994');
INSERT INTO writing_trials VALUES (6, 'even', 0, '2026-03-17 09:00:11.363338');
INSERT INTO writing_trials VALUES (7, 'light', 0, '2026-03-17 09:00:11.374641');
INSERT INTO writing_trials VALUES (8, 'even', 0, '2026-03-17 09:00:11.387125');
INSERT INTO writing_trials VALUES (9, 'light', 0, '2026-03-17 09:00:11.405502');
INSERT INTO writing_trials VALUES (10, 'even', 0, '2026-03-17 09:00:11.417392');
INSERT INTO writing_trials VALUES (11, 'light', 0, '2026-03-17 09:00:11.429436');
INSERT INTO writing_trials VALUES (12, 'light', 0, '2026-03-17 09:00:11.440500');
INSERT INTO writing_trials VALUES (13, 'even', 0, '2026-03-17 09:00:11.451727');
INSERT INTO writing_trials VALUES (14, 'even', 0, '2026-03-17 09:00:11.462791');
INSERT INTO writing_trials VALUES (15, 'light', 0, '2026-03-17 09:00:11.474198');
INSERT INTO writing_trials VALUES (16, 'bold', 1, '2026-03-17 09:00:11.485611');
INSERT INTO writing_trials VALUES (17, 'even', 0, '2026-03-17 09:00:11.499739');
INSERT INTO writing_trials VALUES (18, 'even', 0, '2026-03-17 09:00:11.511820');
INSERT INTO writing_trials VALUES (19, 'even', 0, '2026-03-17 09:00:11.522812');
INSERT INTO writing_trials VALUES (20, 'bold', 1, '2026-03-17 09:00:11.533457');
INSERT INTO writing_trials VALUES (21, 'light', 0, '2026-03-17 09:00:11.545481');
INSERT INTO writing_trials VALUES (22, 'bold', 1, '2026-03-17 09:00:11.556129');
INSERT INTO writing_trials VALUES (23, 'even', 0, '2026-03-17 09:00:11.568277');
INSERT INTO writing_trials VALUES (24, 'even', 0, '2026-03-17 09:00:11.578565');
INSERT INTO writing_trials VALUES (25, 'even', 0, '2026-03-17 09:00:11.589224');
INSERT INTO writing_trials VALUES (26, 'even', 0, '2026-03-17 09:00:11.600126');
INSERT INTO writing_trials VALUES (27, 'even', 0, '2026-03-17 09:00:11.611663');
INSERT INTO writing_trials VALUES (28, 'bold', 1, '2026-03-17 09:00:11.622541');
INSERT INTO writing_trials VALUES (29, 'even', 0, '2026-03-17 09:00:11.634480');
INSERT INTO writing_trials VALUES (30, 'light', 0, '2026-03-17 09:00:11.648552');
INSERT INTO writing_trials VALUES (31, 'light', 0, '2026-03-17 09:00:11.661466');
INSERT INTO writing_trials VALUES (32, 'even', 0, '2026-03-17 09:00:11.672823');
INSERT INTO writing_trials VALUES (33, 'light', 0, '2026-03-17 09:00:11.684125');
INSERT INTO writing_trials VALUES (34, 'even', 0, '2026-03-17 09:00:11.697178');
INSERT INTO writing_trials VALUES (35, 'even', 0, '2026-03-17 09:00:11.710754');
INSERT INTO writing_trials VALUES (36, 'even', 0, '2026-03-17 09:00:11.722294');
INSERT INTO writing_trials VALUES (37, 'bold', 1, '2026-03-17 09:00:11.733487');
INSERT INTO writing_trials VALUES (38, 'even', 0, '2026-03-17 09:00:11.748521');
INSERT INTO writing_trials VALUES (39, 'even', 0, '2026-03-17 09:00:11.759590');
INSERT INTO writing_trials VALUES (40, 'even', 0, '2026-03-17 09:00:11.770592');
INSERT INTO writing_trials VALUES (41, 'even', 0, '2026-03-17 09:00:11.781050');
INSERT INTO writing_trials VALUES (42, 'even', 0, '2026-03-17 09:00:11.792185');
INSERT INTO writing_trials VALUES (43, 'even', 0, '2026-03-17 09:00:11.803315');
INSERT INTO writing_trials VALUES (44, 'even', 0, '2026-03-17 09:00:11.813899');
INSERT INTO writing_trials VALUES (45, 'even', 0, '2026-03-17 09:00:11.824337');
INSERT INTO writing_trials VALUES (46, 'bold', 1, '2026-03-17 09:00:11.835859');
INSERT INTO writing_trials VALUES (47, 'light', 0, '2026-03-17 09:00:11.849280');
INSERT INTO writing_trials VALUES (48, 'light', 0, '2026-03-17 09:00:11.860720');
INSERT INTO writing_trials VALUES (49, 'even', 0, '2026-03-17 09:00:11.872022');
INSERT INTO writing_trials VALUES (50, 'bold', 1, '2026-03-17 09:00:11.883960');
INSERT INTO writing_trials VALUES (51, 'light', 0, '2026-03-17 09:00:11.897259');
INSERT INTO writing_trials VALUES (52, 'even', 0, '2026-03-17 09:00:11.909295');
INSERT INTO writing_trials VALUES (53, 'light', 0, '2026-03-17 09:00:11.920294');
INSERT INTO writing_trials VALUES (54, 'even', 0, '2026-03-17 09:00:11.933470');
INSERT INTO writing_trials VALUES (55, 'even', 0, '2026-03-17 09:00:11.944499');
INSERT INTO writing_trials VALUES (56, 'even', 0, '2026-03-17 09:00:11.955516');
INSERT INTO writing_trials VALUES (57, 'even', 0, '2026-03-17 09:00:11.967947');
INSERT INTO writing_trials VALUES (58, 'even', 0, '2026-03-17 09:00:11.979379');
INSERT INTO writing_trials VALUES (59, 'bold', 1, '2026-03-17 09:00:11.994352');
INSERT INTO writing_trials VALUES (60, 'even', 0, '2026-03-17 09:00:12.007839');
INSERT INTO writing_trials VALUES (61, 'light', 0, '2026-03-17 09:00:12.019167');
INSERT INTO writing_trials VALUES (62, 'even', 0, '2026-03-17 09:00:12.030172');
INSERT INTO writing_trials VALUES (63, 'even', 0, '2026-03-17 09:00:12.041044');
INSERT INTO writing_trials VALUES (64, 'even', 0, '2026-03-17 09:00:12.052996');
INSERT INTO writing_trials VALUES (65, 'even', 0, '2026-03-17 09:00:12.065921');
INSERT INTO writing_trials VALUES (66, 'bold', 1, '2026-03-17 09:00:12.077511');
INSERT INTO writing_trials VALUES (67, 'light', 0, '2026-03-17 09:00:12.089629');
INSERT INTO writing_trials VALUES (68, 'bold', 1, '2026-03-17 09:00:12.101997');
INSERT INTO writing_trials VALUES (69, 'even', 0, '2026-03-17 09:00:12.113443');
INSERT INTO writing_trials VALUES (70, 'bold', 1, '2026-03-17 09:00:12.123652');
INSERT INTO writing_trials VALUES (71, 'light', 0, '2026-03-17 09:00:12.135625');
INSERT INTO writing_trials VALUES (72, 'light', 0, '2026-03-17 09:00:12.146523');
INSERT INTO writing_trials VALUES (73, 'light', 0, '2026-03-17 09:00:12.157511');
INSERT INTO writing_trials VALUES (74, 'light', 0, '2026-03-17 09:00:12.172813');
INSERT INTO writing_trials VALUES (75, 'even', 0, '2026-03-17 09:00:12.186739');
INSERT INTO writing_trials VALUES (76, 'light', 0, '2026-03-17 09:00:12.198947');
INSERT INTO writing_trials VALUES (77, 'light', 0, '2026-03-17 09:00:12.209923');
INSERT INTO writing_trials VALUES (78, 'even', 0, '2026-03-17 09:00:12.220648');
INSERT INTO writing_trials VALUES (79, 'even', 0, '2026-03-17 09:00:12.237913');
INSERT INTO writing_trials VALUES (80, 'bold', 1, '2026-03-17 09:00:12.255842');
INSERT INTO writing_trials VALUES (81, 'even', 0, '2026-03-17 09:00:12.272362');
INSERT INTO writing_trials VALUES (82, 'light', 0, '2026-03-17 09:00:12.287249');
INSERT INTO writing_trials VALUES (83, 'light', 0, '2026-03-17 09:00:12.300088');
INSERT INTO writing_trials VALUES (84, 'even', 0, '2026-03-17 09:00:12.310453');
INSERT INTO writing_trials VALUES (85, 'light', 0, '2026-03-17 09:00:12.320468');
INSERT INTO writing_trials VALUES (86, 'even', 0, '2026-03-17 09:00:12.330547');
INSERT INTO writing_trials VALUES (87, 'bold', 1, '2026-03-17 09:00:12.340353');
INSERT INTO writing_trials VALUES (88, 'even', 0, '2026-03-17 09:00:12.351824');
INSERT INTO writing_trials VALUES (89, 'even', 0, '2026-03-17 09:00:12.366301');
INSERT INTO writing_trials VALUES (90, 'light', 0, '2026-03-17 09:00:12.376344');
INSERT INTO writing_trials VALUES (91, 'even', 0, '2026-03-17 09:00:12.386535');
INSERT INTO writing_trials VALUES (92, 'light', 0, '2026-03-17 09:00:12.396642');
INSERT INTO writing_trials VALUES (93, 'bold', 1, '2026-03-17 09:00:12.408232');
INSERT INTO writing_trials VALUES (94, 'light', 0, '2026-03-17 09:00:12.423317');
INSERT INTO writing_trials VALUES (95, 'even', 0, '2026-03-17 09:00:12.433104');
INSERT INTO writing_trials VALUES (96, 'bold', 1, '2026-03-17 09:00:12.443078');
INSERT INTO writing_trials VALUES (97, 'bold', 1, '2026-03-17 09:00:12.454622');
INSERT INTO writing_trials VALUES (98, 'even', 0, '2026-03-17 09:00:12.465747');
INSERT INTO writing_trials VALUES (99, 'even', 0, '2026-03-17 09:00:12.475468');
INSERT INTO writing_trials VALUES (100, 'light', 0, '2026-03-17 09:00:12.485525');
INSERT INTO writing_trials VALUES (101, 'even', 0, '2026-03-17 09:00:12.496279');
INSERT INTO writing_trials VALUES (102, 'light', 0, '2026-03-17 09:00:12.506283');
INSERT INTO writing_trials VALUES (103, 'even', 0, '2026-03-17 09:00:12.516078');
INSERT INTO writing_trials VALUES (104, 'bold', 1, '2026-03-17 09:00:12.525792');
INSERT INTO writing_trials VALUES (105, 'bold', 1, '2026-03-17 09:00:12.537017');
INSERT INTO writing_trials VALUES (106, 'even', 0, '2026-03-17 09:00:12.548391');
INSERT INTO writing_trials VALUES (107, 'bold', 1, '2026-03-17 09:00:12.558582');
INSERT INTO writing_trials VALUES (108, 'even', 0, '2026-03-17 09:00:12.575206');
INSERT INTO writing_trials VALUES (109, 'even', 0, '2026-03-17 09:00:12.604206');
INSERT INTO writing_trials VALUES (110, 'even', 0, '2026-03-17 09:00:12.629766');
INSERT INTO writing_trials VALUES (111, 'even', 0, '2026-03-17 09:00:12.655671');
INSERT INTO writing_trials VALUES (112, 'bold', 1, '2026-03-17 09:00:12.680031');
INSERT INTO writing_trials VALUES (113, 'light', 0, '2026-03-17 09:00:12.704039');
INSERT INTO writing_trials VALUES (114, 'light', 0, '2026-03-17 09:00:12.727807');
INSERT INTO writing_trials VALUES (115, 'light', 0, '2026-03-17 09:00:12.758796');
INSERT INTO writing_trials VALUES (116, 'even', 0, '2026-03-17 09:00:12.783027');
INSERT INTO writing_trials VALUES (117, 'bold', 1, '2026-03-17 09:00:12.806938');
INSERT INTO writing_trials VALUES (118, 'bold', 1, '2026-03-17 09:00:12.833993');
INSERT INTO writing_trials VALUES (119, 'even', 0, '2026-03-17 09:00:12.860983');
INSERT INTO writing_trials VALUES (120, 'even', 0, '2026-03-17 09:00:12.884766');
INSERT INTO writing_trials VALUES (121, 'even', 0, '2026-03-17 09:00:13.090699');
INSERT INTO writing_trials VALUES (122, 'even', 0, '2026-03-17 09:00:13.118420');
INSERT INTO writing_trials VALUES (123, 'bold', 0, '2026-03-17 09:00:13.137080');
INSERT INTO writing_trials VALUES (124, 'bold', 0, '2026-03-17 09:00:13.159152');
INSERT INTO writing_trials VALUES (125, 'even', 0, '2026-03-17 09:00:13.182694');
INSERT INTO writing_trials VALUES (126, 'light', 1, '2026-03-17 09:00:13.202837');
INSERT INTO writing_trials VALUES (127, 'even', 0, '2026-03-17 09:00:13.222202');
INSERT INTO writing_trials VALUES (128, 'light', 1, '2026-03-17 09:00:13.241876');
INSERT INTO writing_trials VALUES (129, 'even', 0, '2026-03-17 09:00:13.263476');
INSERT INTO writing_trials VALUES (130, 'bold', 0, '2026-03-17 09:00:13.291057');
INSERT INTO writing_trials VALUES (131, 'bold', 0, '2026-03-17 09:00:13.306910');
INSERT INTO writing_trials VALUES (132, 'even', 0, '2026-03-17 09:00:13.322827');
INSERT INTO writing_trials VALUES (133, 'even', 0, '2026-03-17 09:00:13.343016');
INSERT INTO writing_trials VALUES (134, 'light', 1, '2026-03-17 09:00:13.359838');
INSERT INTO writing_trials VALUES (135, 'light', 1, '2026-03-17 09:00:13.382756');
INSERT INTO writing_trials VALUES (136, 'bold', 0, '2026-03-17 09:00:13.400412');
INSERT INTO writing_trials VALUES (137, 'even', 0, '2026-03-17 09:00:13.427300');
INSERT INTO writing_trials VALUES (138, 'even', 0, '2026-03-17 09:00:13.445841');
INSERT INTO writing_trials VALUES (139, 'light', 1, '2026-03-17 09:00:13.465089');
INSERT INTO writing_trials VALUES (140, 'bold', 0, '2026-03-17 09:00:13.487117');
INSERT INTO writing_trials VALUES (141, 'even', 0, '2026-03-17 09:00:13.505117');
INSERT INTO writing_trials VALUES (142, 'bold', 0, '2026-03-17 09:00:13.526477');
INSERT INTO writing_trials VALUES (143, 'light', 1, '2026-03-17 09:00:13.544155');
INSERT INTO writing_trials VALUES (144, 'even', 0, '2026-03-17 09:00:13.568457');
INSERT INTO writing_trials VALUES (145, 'light', 1, '2026-03-17 09:00:13.589078');
INSERT INTO writing_trials VALUES (146, 'bold', 0, '2026-03-17 09:00:13.607003');
INSERT INTO writing_trials VALUES (147, 'light', 1, '2026-03-17 09:00:13.619838');
INSERT INTO writing_trials VALUES (148, 'light', 1, '2026-03-17 09:00:13.635604');
INSERT INTO writing_trials VALUES (149, 'even', 0, '2026-03-17 09:00:13.659749');
INSERT INTO writing_trials VALUES (150, 'even', 0, '2026-03-17 09:00:13.689751');
INSERT INTO writing_trials VALUES (151, 'even', 0, '2026-03-17 09:00:13.710849');
INSERT INTO writing_trials VALUES (152, 'light', 1, '2026-03-17 09:00:13.729771');
INSERT INTO writing_trials VALUES (153, 'even', 0, '2026-03-17 09:00:13.756979');
INSERT INTO writing_trials VALUES (154, 'light', 1, '2026-03-17 09:00:13.774621');
INSERT INTO writing_trials VALUES (155, 'bold', 0, '2026-03-17 09:00:13.805987');
INSERT INTO writing_trials VALUES (156, 'even', 0, '2026-03-17 09:00:13.833956');
INSERT INTO writing_trials VALUES (157, 'bold', 0, '2026-03-17 09:00:13.858260');
INSERT INTO writing_trials VALUES (158, 'even', 0, '2026-03-17 09:00:13.881954');
INSERT INTO writing_trials VALUES (159, 'bold', 0, '2026-03-17 09:00:13.909233');
INSERT INTO writing_trials VALUES (160, 'bold', 0, '2026-03-17 09:00:13.938822');
INSERT INTO writing_trials VALUES (161, 'light', 1, '2026-03-17 09:00:13.974250');
INSERT INTO writing_trials VALUES (162, 'light', 1, '2026-03-17 09:00:14.013491');
INSERT INTO writing_trials VALUES (163, 'light', 1, '2026-03-17 09:00:14.042849');
INSERT INTO writing_trials VALUES (164, 'even', 0, '2026-03-17 09:00:14.078692');
INSERT INTO writing_trials VALUES (165, 'even', 0, '2026-03-17 09:00:14.100334');
INSERT INTO writing_trials VALUES (166, 'even', 0, '2026-03-17 09:00:14.141382');
INSERT INTO writing_trials VALUES (167, 'even', 0, '2026-03-17 09:00:14.174343');
INSERT INTO writing_trials VALUES (168, 'even', 0, '2026-03-17 09:00:14.195538');
INSERT INTO writing_trials VALUES (169, 'bold', 0, '2026-03-17 09:00:14.216519');
INSERT INTO writing_trials VALUES (170, 'even', 0, '2026-03-17 09:00:14.237597');
INSERT INTO writing_trials VALUES (171, 'even', 0, '2026-03-17 09:00:14.249019');
INSERT INTO writing_trials VALUES (172, 'even', 0, '2026-03-17 09:00:14.259802');
INSERT INTO writing_trials VALUES (173, 'light', 1, '2026-03-17 09:00:14.270022');
INSERT INTO writing_trials VALUES (174, 'bold', 0, '2026-03-17 09:00:14.281837');
INSERT INTO writing_trials VALUES (175, 'light', 1, '2026-03-17 09:00:14.292077');
INSERT INTO writing_trials VALUES (176, 'bold', 0, '2026-03-17 09:00:14.303744');
INSERT INTO writing_trials VALUES (177, 'even', 0, '2026-03-17 09:00:14.318634');
INSERT INTO writing_trials VALUES (178, 'even', 0, '2026-03-17 09:00:14.328996');
INSERT INTO writing_trials VALUES (179, 'light', 1, '2026-03-17 09:00:14.343098');
INSERT INTO writing_trials VALUES (180, 'light', 1, '2026-03-17 09:00:14.356623');
INSERT INTO writing_trials VALUES (181, 'bold', 0, '2026-03-17 09:00:14.372194');
INSERT INTO writing_trials VALUES (182, 'light', 1, '2026-03-17 09:00:14.383423');
INSERT INTO writing_trials VALUES (183, 'bold', 0, '2026-03-17 09:00:14.404722');
INSERT INTO writing_trials VALUES (184, 'even', 0, '2026-03-17 09:00:14.433023');
INSERT INTO writing_trials VALUES (185, 'even', 0, '2026-03-17 09:00:14.448589');
INSERT INTO writing_trials VALUES (186, 'light', 1, '2026-03-17 09:00:14.463138');
INSERT INTO writing_trials VALUES (187, 'bold', 0, '2026-03-17 09:00:14.483879');
INSERT INTO writing_trials VALUES (188, 'light', 1, '2026-03-17 09:00:14.503945');
INSERT INTO writing_trials VALUES (189, 'bold', 0, '2026-03-17 09:00:14.528400');
INSERT INTO writing_trials VALUES (190, 'bold', 0, '2026-03-17 09:00:14.558113');
INSERT INTO writing_trials VALUES (191, 'light', 1, '2026-03-17 09:00:14.572373');
INSERT INTO writing_trials VALUES (192, 'even', 0, '2026-03-17 09:00:14.605739');
INSERT INTO writing_trials VALUES (193, 'bold', 0, '2026-03-17 09:00:14.628712');
INSERT INTO writing_trials VALUES (194, 'light', 1, '2026-03-17 09:00:14.641676');
INSERT INTO writing_trials VALUES (195, 'even', 0, '2026-03-17 09:00:14.665536');
INSERT INTO writing_trials VALUES (196, 'even', 0, '2026-03-17 09:00:14.682725');
INSERT INTO writing_trials VALUES (197, 'light', 1, '2026-03-17 09:00:14.726370');
INSERT INTO writing_trials VALUES (198, 'light', 1, '2026-03-17 09:00:14.771072');
INSERT INTO writing_trials VALUES (199, 'light', 1, '2026-03-17 09:00:14.795324');
INSERT INTO writing_trials VALUES (200, 'light', 1, '2026-03-17 09:00:14.814791');
INSERT INTO writing_trials VALUES (201, 'bold', 0, '2026-03-17 09:00:14.848354');
INSERT INTO writing_trials VALUES (202, 'bold', 0, '2026-03-17 09:00:14.881158');
INSERT INTO writing_trials VALUES (203, 'even', 0, '2026-03-17 09:00:14.892982');
INSERT INTO writing_trials VALUES (204, 'even', 0, '2026-03-17 09:00:14.924246');
INSERT INTO writing_trials VALUES (205, 'light', 1, '2026-03-17 09:00:14.945447');
INSERT INTO writing_trials VALUES (206, 'bold', 0, '2026-03-17 09:00:14.964341');
INSERT INTO writing_trials VALUES (207, 'even', 0, '2026-03-17 09:00:14.978471');
INSERT INTO writing_trials VALUES (208, 'light', 1, '2026-03-17 09:00:14.990789');
INSERT INTO writing_trials VALUES (209, 'light', 1, '2026-03-17 09:00:15.028716');
INSERT INTO writing_trials VALUES (210, 'even', 0, '2026-03-17 09:00:15.075245');
INSERT INTO writing_trials VALUES (211, 'even', 0, '2026-03-17 09:00:15.106492');
INSERT INTO writing_trials VALUES (212, 'bold', 0, '2026-03-17 09:00:15.132864');
INSERT INTO writing_trials VALUES (213, 'even', 0, '2026-03-17 09:00:15.166676');
INSERT INTO writing_trials VALUES (214, 'bold', 0, '2026-03-17 09:00:15.187361');
INSERT INTO writing_trials VALUES (215, 'light', 1, '2026-03-17 09:00:15.199816');
INSERT INTO writing_trials VALUES (216, 'even', 0, '2026-03-17 09:00:15.224448');
INSERT INTO writing_trials VALUES (217, 'even', 0, '2026-03-17 09:00:15.244505');
INSERT INTO writing_trials VALUES (218, 'even', 0, '2026-03-17 09:00:15.281170');
INSERT INTO writing_trials VALUES (219, 'even', 0, '2026-03-17 09:00:15.317361');
INSERT INTO writing_trials VALUES (220, 'bold', 0, '2026-03-17 09:00:15.340512');
INSERT INTO writing_trials VALUES (221, 'light', 1, '2026-03-17 09:00:15.352194');
INSERT INTO writing_trials VALUES (222, 'bold', 0, '2026-03-17 09:00:15.382918');
INSERT INTO writing_trials VALUES (223, 'bold', 0, '2026-03-17 09:00:15.395540');
INSERT INTO writing_trials VALUES (224, 'even', 0, '2026-03-17 09:00:15.406578');
INSERT INTO writing_trials VALUES (225, 'bold', 0, '2026-03-17 09:00:15.418053');
INSERT INTO writing_trials VALUES (226, 'even', 0, '2026-03-17 09:00:15.436010');
INSERT INTO writing_trials VALUES (227, 'even', 0, '2026-03-17 09:00:15.447592');
INSERT INTO writing_trials VALUES (228, 'even', 0, '2026-03-17 09:00:15.458563');
INSERT INTO writing_trials VALUES (229, 'even', 0, '2026-03-17 09:00:15.490342');
INSERT INTO writing_trials VALUES (230, 'even', 0, '2026-03-17 09:00:15.523953');
INSERT INTO writing_trials VALUES (231, 'even', 0, '2026-03-17 09:00:15.552879');
INSERT INTO writing_trials VALUES (232, 'even', 0, '2026-03-17 09:00:15.585168');
INSERT INTO writing_trials VALUES (233, 'even', 0, '2026-03-17 09:00:15.611980');
INSERT INTO writing_trials VALUES (234, 'bold', 0, '2026-03-17 09:00:15.649830');
INSERT INTO writing_trials VALUES (235, 'even', 0, '2026-03-17 09:00:15.693234');
INSERT INTO writing_trials VALUES (236, 'light', 1, '2026-03-17 09:00:15.711419');
INSERT INTO writing_trials VALUES (237, 'even', 0, '2026-03-17 09:00:15.749725');
INSERT INTO writing_trials VALUES (238, 'even', 0, '2026-03-17 09:00:15.781124');
INSERT INTO writing_trials VALUES (239, 'bold', 0, '2026-03-17 09:00:15.804725');
INSERT INTO writing_trials VALUES (240, 'even', 0, '2026-03-17 09:00:15.826606');
INSERT INTO writing_trials VALUES (241, 'even', 0, '2026-03-17 09:00:15.877682');
INSERT INTO writing_trials VALUES (242, 'even', 0, '2026-03-17 09:00:15.917379');
INSERT INTO writing_trials VALUES (243, 'light', 1, '2026-03-17 09:00:15.961665');
INSERT INTO writing_trials VALUES (244, 'even', 0, '2026-03-17 09:00:15.997140');
INSERT INTO writing_trials VALUES (245, 'even', 0, '2026-03-17 09:00:16.033192');
INSERT INTO writing_trials VALUES (246, 'light', 1, '2026-03-17 09:00:16.069218');
INSERT INTO writing_trials VALUES (247, 'light', 1, '2026-03-17 09:00:16.106633');
INSERT INTO writing_trials VALUES (248, 'even', 0, '2026-03-17 09:00:16.143933');
INSERT INTO writing_trials VALUES (249, 'light', 1, '2026-03-17 09:00:16.188064');
INSERT INTO writing_trials VALUES (250, 'even', 0, '2026-03-17 09:00:16.242457');
INSERT INTO writing_trials VALUES (251, 'even', 0, '2026-03-17 09:00:16.277217');
INSERT INTO writing_trials VALUES (252, 'bold', 0, '2026-03-17 09:00:16.313223');
INSERT INTO writing_trials VALUES (253, 'even', 0, '2026-03-17 09:00:16.353284');
INSERT INTO writing_trials VALUES (254, 'even', 0, '2026-03-17 09:00:16.398478');
INSERT INTO writing_trials VALUES (255, 'even', 0, '2026-03-17 09:00:16.438276');
INSERT INTO writing_trials VALUES (256, 'even', 0, '2026-03-17 09:00:16.477192');
INSERT INTO writing_trials VALUES (257, 'even', 0, '2026-03-17 09:00:16.503196');
INSERT INTO writing_trials VALUES (258, 'even', 0, '2026-03-17 09:00:16.534848');
INSERT INTO writing_trials VALUES (259, 'even', 0, '2026-03-17 09:00:16.569213');
INSERT INTO writing_trials VALUES (260, 'even', 0, '2026-03-17 09:00:16.605205');
INSERT INTO writing_trials VALUES (261, 'even', 0, '2026-03-17 09:00:16.631928');
INSERT INTO writing_trials VALUES (262, 'even', 0, '2026-03-17 09:00:16.666232');
INSERT INTO writing_trials VALUES (263, 'bold', 0, '2026-03-17 09:00:16.700426');
INSERT INTO writing_trials VALUES (264, 'even', 0, '2026-03-17 09:00:16.729251');
INSERT INTO writing_trials VALUES (265, 'bold', 0, '2026-03-17 09:00:16.759793');
INSERT INTO writing_trials VALUES (266, 'even', 0, '2026-03-17 09:00:16.797343');
INSERT INTO writing_trials VALUES (267, 'light', 1, '2026-03-17 09:00:16.833512');
INSERT INTO writing_trials VALUES (268, 'even', 0, '2026-03-17 09:00:16.873347');
INSERT INTO writing_trials VALUES (269, 'light', 1, '2026-03-17 09:00:16.914364');
INSERT INTO writing_trials VALUES (270, 'bold', 0, '2026-03-17 09:00:16.957354');

CREATE TABLE documents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	workspace_id INTEGER, 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	updated_at DATETIME NOT NULL, 
	filed_as TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_documents_workspace_id FOREIGN KEY(workspace_id) REFERENCES studio_workspaces (id) ON DELETE SET NULL
);
INSERT INTO documents VALUES (1, 1, 'Letter to the harbour master', 'The spring tide came in.

It covered the slipway.', 1, '2026-03-17 09:00:11.107146', 'The spring tide came in.

It covered the slipway.', '2026-03-17 09:00:10.980583');

CREATE TABLE comments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	anchor_from INTEGER NOT NULL, 
	anchor_to INTEGER NOT NULL, 
	quote TEXT NOT NULL, 
	text TEXT NOT NULL, 
	is_resolved BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_comments_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO comments VALUES (1, 1, 11, 15, 'tide', 'Which one?', 0, '2026-03-17 09:00:11.044968');

CREATE TABLE document_versions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	reason VARCHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_document_versions_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO document_versions VALUES (1, 1, 'The tide came in.', 'EARLIER', '2026-03-17 09:00:11.105444');

CREATE TABLE policy_violations (
	id INTEGER NOT NULL, 
	policy_id INTEGER, 
	built_in TEXT NOT NULL, 
	session_id INTEGER, 
	action VARCHAR(32) NOT NULL, 
	scope VARCHAR(32) NOT NULL, 
	how TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_policy_violations PRIMARY KEY (id), 
	CONSTRAINT fk_policy_violations_policy_id FOREIGN KEY(policy_id) REFERENCES policies (id) ON DELETE SET NULL, 
	CONSTRAINT fk_policy_violations_session_id FOREIGN KEY(session_id) REFERENCES interaction_sessions (session_id) ON DELETE SET NULL
);
INSERT INTO policy_violations VALUES (1, NULL, 'the lab-report check', 24, 'BLOCK', 'CHAT', 'matched', '2026-03-18 09:00:04.703747');
INSERT INTO policy_violations VALUES (2, 1, '', 29, 'REWRITE', 'CHAT', 'matched', '2026-03-18 14:00:04.623109');

DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('search_items', 75);
INSERT INTO sqlite_sequence VALUES ('outbound_requests', 2);
INSERT INTO sqlite_sequence VALUES ('policies', 3);
INSERT INTO sqlite_sequence VALUES ('daily_reviews', 9);
INSERT INTO sqlite_sequence VALUES ('journal_entries', 8);
INSERT INTO sqlite_sequence VALUES ('conversations', 29);
INSERT INTO sqlite_sequence VALUES ('interaction_sessions', 37);
INSERT INTO sqlite_sequence VALUES ('memories', 7);
INSERT INTO sqlite_sequence VALUES ('reminders', 7);
INSERT INTO sqlite_sequence VALUES ('list_items', 5);
INSERT INTO sqlite_sequence VALUES ('voice_samples', 1);
INSERT INTO sqlite_sequence VALUES ('writing_actions', 1);
INSERT INTO sqlite_sequence VALUES ('studio_workspaces', 1);
INSERT INTO sqlite_sequence VALUES ('documents', 1);
INSERT INTO sqlite_sequence VALUES ('comments', 1);
INSERT INTO sqlite_sequence VALUES ('document_versions', 1);
INSERT INTO sqlite_sequence VALUES ('wiki_entries', 5);
INSERT INTO sqlite_sequence VALUES ('lint_findings', 8);
INSERT INTO sqlite_sequence VALUES ('writing_trials', 270);
INSERT INTO sqlite_sequence VALUES ('agent_versions', 3);
INSERT INTO sqlite_sequence VALUES ('biomarker_report', 1);
INSERT INTO sqlite_sequence VALUES ('sources', 3);
INSERT INTO sqlite_sequence VALUES ('source_files', 8);
INSERT INTO sqlite_sequence VALUES ('source_documents', 10);
INSERT INTO sqlite_sequence VALUES ('source_passages', 13);
INSERT INTO sqlite_sequence VALUES ('weekly_reviews', 1);
INSERT INTO sqlite_sequence VALUES ('preference_candidates', 2);
INSERT INTO sqlite_sequence VALUES ('wiki_mentions', 17);
INSERT INTO sqlite_sequence VALUES ('action_items', 2);
INSERT INTO sqlite_sequence VALUES ('wiki_claims', 14);
INSERT INTO sqlite_sequence VALUES ('wiki_link_candidates', 1);
INSERT INTO sqlite_sequence VALUES ('briefs', 2);
INSERT INTO sqlite_sequence VALUES ('discourse_opportunities', 2);
INSERT INTO sqlite_sequence VALUES ('proactive_message_log', 1);

DELETE FROM search_text_data;
INSERT INTO search_text_data VALUES (1, X'33862A');
INSERT INTO search_text_data VALUES (10, X'000000020108080008010101020101030101040101050101060101070101080101');
INSERT INTO search_text_data VALUES (137438953473, X'000001600230610102060204040A0204626F757402020902020601020602026E64010204010205030478696F75020208020372677504020202017402020301046261636B02020203026B650102020106636F756C646E05020201046665656C02020702026F7203020302057572696F7504020B010667617264656E01020A0102686103020B01016902020602020902016E01020802020601046B6E656503020A01086C616E646C6F72640402050302746502020D01056D6F6E656905020702017903020901020401056E6F76656C01020701047061696E03020E01047261696E030208020365616401020503046C65617302020B03026E740402080202756E0302050105736C65657005020402086F7572646F75676801020302057472616E6703020D0101740502030202686501020901020A0102070102070102776104020A0203656E74030202020369746804020302036F726B0204040A04027269050205040A0F0A09080609070B09070A0B070909090D070A090A0909080907070A0D0A061007080809');
INSERT INTO search_text_data VALUES (274877906945, X'000000580430616E640602040105686170706906020B01016906020801066C6573736F6E0602030204756E636806020501036D756D06020701057069616E6F0602020102736F06020A01027761060209020369746806020604080A060B09080A0707');
INSERT INTO search_text_data VALUES (412316860417, X'00000078053062616B650D02030204726561640D0205010564726166740F02060101690B020202020202020202016E0B020401066C6973626F6E0B0205030276650B0203010670726F6D69730F0203010373616D0F020402086F7572646F7567680D020401037468650F020502076F6D6F72726F770F02070409090A0C060B070B080D08');
INSERT INTO search_text_data VALUES (549755813889, X'0000065A03303032280204020133280203010203020139290204010432303236280202010202020234302B020D010234302802140101610702030B020902020912020901081605120B0302040104070E060403050204626F757427020801020D02046C6961732E020902026E642704181008020903047377657227020D0201740702052104081003020C010462616B652B0209020565636175732702110301652F020B02046C6F6F6427020502036F61742D021603026F6B2D0214020475696C642A020A0201792A04060C02020F01046361666507020803026D6521020A02020A03016E27021C06021202086C696E696369616E27023602046F76657221020D02020D08021402047265617430020301036461692B0208030274653002040204656772652B020E0202696427020304016E07020B02036F636B2A020802037261772C020A0103656C731202060202061202060104666565642B0203020269782D020C02026F7227042F0704020F02040F0A040205040274692B02100303756E642A020F020572696461692C02100104676175672A020C020209020369766528021302026F6512020702020712020702037269642902110107686172626F757221020502020505020902020202020D02020702020603027465120203020203120203020465726F6E07020402036F6C6427021501016911040207010202010402070102021104020701020201021B05020502016E1202080202080D020B02020B03020802020701020E0102110102120102030102110104020A01020202017327060E1F0802020902017407020A1A020C02020C04021203020D01046A617A7A11020402020412020401046B6565702F020A0502657231020802017728021501036C616227041E0601020A0202030402080202070202646C27020902036561642F02050301742D0205040374657221020202020202036F61662B020B0302766511020302020312020301066D61726B657227022A03047374657221020602020609020E0201652D02060302616E27022E0301742802060204696E75742B021102046F64656C27020B0302766507020D02017927020406020801036E657711020B01020D01020B01020D11020B01020D02026F7427020F01066F6B61666F7229020F03020402020301020302016E2F020C020272672E02060202050202776E2702240106706572736F6E2E02050202020102020204696C6F7428021102036C616911020802020812020802076F6D656772616E1202040202041202040301742B0215030377657228020F01020801087175657374696F6E27023303046F6B6B61310207010472616E672702250203656164290205030473756C7427021F0301792D020402036F6F662F020E01017307020720040C19020261692704072202020D03036C616412020A02020A12020A0301770702020205637265656E2D02090202656529021004016D27021303026E642C02070403736F722F02070204686172652D02070301652F020403046F756C6411020602020612020604017727021D05016E27021002066C697077616921020F02020F02056F6D65746811020A01020C01020A01020C11020A01020C03077572646F7567682B020202057072696E6721020802020805021702067461727465722B0205030665616469657229020A03046F726167290212020575727665692C02020104021901017407020C0203616C6B28020C020365616D2F020803056D706C617431020403027374270206020368616E29020B0401742A020903020A0301652106040509020604050904040A19010210020207010404080104080601060D0A050204060904016927022D02046964616C28020E01020704016521020902020905021802020B02016F21020302020304021401020B04020B03016D2D02030208726561746D656E7427021A03017911020901020B01020901020B11020901020B0205757262696E2802120102060204776963652B020602037970652E02040107753166363432780702090205333034627807020F0403366178070210020536373164780702110205393735397807020E01077665726469637427021702036965772D020E0303736974280205010277612A020E020368617411020501020501020501020511020501020501060228060203696C6C2C020601020B03026E6429020C0302746827022002076F726B73686F702A02050103796F752702300604100504017227023501037A6F65070206040709060C0707200C090B090D090A06090807090A090A090D0F09080709070608080E09071207080A0C080D081E0D09081E2B0B120F090706150708060B080D0B0F06070609090709170714060A0711090E12060B0D0909080906080A0B0E060A0706070809060F06060E190C100B0B090E0608080A07080928060C0F12060D150D09080C0A080A0A0C0808071C0B07070C0C06');
INSERT INTO search_text_data VALUES (687194767361, X'000005990230313502080102080102080102080202080102080201303602050201313702050201323202190602050201343A02050201363B02050101323C081210100E020330323635020701020701020701020702020701020701020A0101363C040B050101393502050702080101613204090B0104071201020A0102150204100804020B0108181023090204626F757435020A01040A0C01020A01040A0F02020A020634111602026C6C33021D02026E6432021703060C050601021002020C02060D0B06020816101D16030367657238020E030478696F753602130604421602037267753804120304023002017433021C03020E05020D01043D1601046261636B36020D06043C1603026B65350211070414100501723402070204726561643402120104636166653B021001036461693C0A0F0610100E020369646E3B02130105656E67696E33020B030374726935020901020901020901020902020901020901020C0206786572636973370213010666616D696C693A040B0B020365656434020904016C360212060441160203696E6434020F03037273743202070402746832020E02036C617434020602026F723202110102160402150203726F6D3C02060203756C6C320213030472696F75380211010667617264656E35021907041C1002016F3402050102686132020F01021204020F03037070693A021302024C020565616C746837020B0303726F6E3B020C02036967683C024802036F6D6535040B0503020D04021001016936021102020F0202100206400B0D02020202016E32020C02021601021702021805041A100205736C616E6432021C0104021502017432020609021201046A617A7A3E020402026F693A020F01046B6E656537020E01086C616E646C6F7264380216040233030274653604180402046561726E3A040C0B03046973757235040D0505040E0B02021E030473736F6E3A021902056F6E676572340214030276653E02030301773C024F0204756E63683A021B01056D6172636835020601020601020601020602020601020601020902056F6E64616935020406020401060718100402656938020B04022C030276653B02150202756D3A021D02017937020D01021504023201076E6572766F757336020C06023802016F33021A010213030376656C3502160704191001026F6632021A03020301020301020301020302020301020301020302016E3C0A0D0610100E020376656E34021801047061696E37021203027373320205020469616E6F3A021802046F77657232020301021001047261696E37021A0302726534020E02036561643502140704171003046C6561733602160604451603026E7438021904023603047061697232021601040A1303047669657735020201020201020201020202020201020201020202036973653402150202756E32021001020604021701017333020308020F0202616437020C03016933020C03067475726461693A020402024D0301773B020A02016F3A021202024B03077572646F7567683404030A0102120704151002067461727465723404040A030472616E6737021102057570706C693202180102130101743B0214020368617433020D01021003016532040D1001040E0801041108010218010215010219010218040C0419100E1116030675727364616938020404023702046964616C3204020A0104040D02026F6F34020D02067565736461693602040604461603047262696E320404090104050E0107753166363432783B0211020533303462783B021704033661783B0218020536373164783B0219020539373539783B02160102776138021002021102024A020865646E65736461693702040302656B3C020503026E743702140202686F340208030179340202020369746833021905021402021C02023105036F757432021501020902036F726B36080B060A0406043E160104796561723204080E0104081201037A6F653B020E04150606090606091A07091E1C071D080D0C100D0B0609090C080A1A0B0C080A080807080D0808090F060D0B0A08080F14130E0909070910080A11090A0706091C120A07070C0F090C1C0A080907090C09070C0D0A0D1B080D0907060E0609140C090D060B230E0E070F0E0C0A080A0A0D0D07070706110B0F0E');
INSERT INTO search_text_data VALUES (824633720833, X'000000CC023031390208020133390205010432303236390207010561626F757439060A080702026E6439020C0106636F756C646E3902190105656E747269390209010666726964616939020401046C61636B39041307020365667439021E01056D6172636839020602046F6E656939060D060701076E6572766F757339020E01026F66390203020370656E39021F010472657374390217030476696577390202010573656375723904120C02046C65657039040B1201017439021A0102776139021D02046F72726939040F07040606090C070B0A0B0A080A0B0C070809090B0A0607');
INSERT INTO search_text_data VALUES (962072674305, X'00000027073062696379636C4702030105677265656E4702050102697347020401026D79470202040B0A07');
INSERT INTO search_text_data VALUES (1099511627777, X'000001F402303140020C0B02080201384B02050104323032364B0207010561626F757441020509020702016E4A0209030579626F64694402030202736B410204010462616B65400206010463616D7048020602046865636B4302060204726F73734A02060102646F4002040502030105656E7472694B02090105666572726948020902046F72746940020A0102676F480205010468616C664A0208020365726543020502036F75724A020A03017740020205020205020201016940020502017343020301020206020401036B656943020801076C616E7465726E46020405020C03027267450204020369766545020602036F616640020903026E674002030A020301056D617263684B02060203656E6446020205020A0204696E757440020B02036F6F7241020701026F664B020302016E4502090105706F77657241020301067265766965774B020201047365616C4502050205686F756C6448020302036B796548020B02086F7572646F756768400208010474616B65480207020765616D776F726B45020A0202686540020701020602020703020302020802020501020B0402726544020403047269766545020802046964616C41020202016F48020A010677616C7275734502070201654802040307646E65736461694B0204020368617443020203036572654802020204726F6E67430204040906090D060A07090909090A0A0A09070908080C060C080F0708080A0A0B090807060A0B090A080D090C19070909060B060C0808');

DELETE FROM search_text_idx;
INSERT INTO search_text_idx VALUES (1, X'', 2);
INSERT INTO search_text_idx VALUES (2, X'', 2);
INSERT INTO search_text_idx VALUES (3, X'', 2);
INSERT INTO search_text_idx VALUES (4, X'', 2);
INSERT INTO search_text_idx VALUES (5, X'', 2);
INSERT INTO search_text_idx VALUES (6, X'', 2);
INSERT INTO search_text_idx VALUES (7, X'', 2);
INSERT INTO search_text_idx VALUES (8, X'', 2);

DELETE FROM search_text_content;
INSERT INTO search_text_content VALUES (1, '
baked sourdough and read a novel in the garden.');
INSERT INTO search_text_content VALUES (2, '
back at work, and i feel anxious about the release. worked late.');
INSERT INTO search_text_content VALUES (3, '
went for a run in the rain. my knee has a strange pain.');
INSERT INTO search_text_content VALUES (4, '
argued with my landlord about the rent. i was furious.');
INSERT INTO search_text_content VALUES (5, '
couldn''t sleep. worried about money.');
INSERT INTO search_text_content VALUES (6, '
piano lesson, and lunch with mum. i was so happy.');
INSERT INTO search_text_content VALUES (7, '
saw a heron at zoë''s café  u1f642x 
it didn''t move.  u9759x  u304bx  u306ax  u671dx 。');
INSERT INTO search_text_content VALUES (11, '
i live in lisbon');
INSERT INTO search_text_content VALUES (13, '
i bake sourdough bread');
INSERT INTO search_text_content VALUES (15, '
i promised sam the draft tomorrow');
INSERT INTO search_text_content VALUES (17, '
i love jazz. what should i play?
try something new.');
INSERT INTO search_text_content VALUES (18, '
i hate pomegranates. what else goes in a salad?
try something new.');
INSERT INTO search_text_content VALUES (19, '
i love jazz. what should i play?
try something new.');
INSERT INTO search_text_content VALUES (20, '
i hate pomegranates. what else goes in a salad?
try something new.');
INSERT INTO search_text_content VALUES (33, 'letter to the harbour master
the spring tide came in.

it covered the slipway.');
INSERT INTO search_text_content VALUES (35, 'letter to the harbour master
the spring tide came in.

it covered the slipway.');
INSERT INTO search_text_content VALUES (37, '
i love jazz. what should i play?
try something new.');
INSERT INTO search_text_content VALUES (38, '
i hate pomegranates. what else goes in a salad?
try something new.');
INSERT INTO search_text_content VALUES (39, '
what did my blood test say about ldl?
the model''s answer is not shown, because it seemed to hold a verdict and a treatment. i can show lab results with the lab''s own ranges, and say what a marker is. what they mean for you is a question for your clinician.');
INSERT INTO search_text_content VALUES (40, '2026-03-02 visit
met ines at harbour lab to talk about tidal power. the pilot turbine gives 40 kw at spring tide.');
INSERT INTO search_text_content VALUES (41, '2026-03-09 reading · turbines
tidal power is steadier than wind, says ines okafor.
see grid storage.');
INSERT INTO search_text_content VALUES (42, 'harbour lab
a workshop by the docks that builds tide gauges.
it was founded by ines.');
INSERT INTO search_text_content VALUES (43, 'sourdough
feed the starter twice a day. bake the loaf at 240 degrees for forty minutes in a covered pot.');
INSERT INTO search_text_content VALUES (44, 'survey
ines okafor: i will send the gauge drawings to the harbour master by friday.');
INSERT INTO search_text_content VALUES (45, 'survey
tom reyes: let me share my screen. that will fix the view for you. ines, can you book the boat for the survey?');
INSERT INTO search_text_content VALUES (46, 'ines okafor
type: person
org: harbour lab
aliases: ines');
INSERT INTO search_text_content VALUES (47, 'ines okafor
she leads the sensor team and keeps bees on the roof.');
INSERT INTO search_text_content VALUES (48, 'person
created: {{date}} org: [[harbour lab]]');
INSERT INTO search_text_content VALUES (49, 'person
a template for a quokka keeper.');
INSERT INTO search_text_content VALUES (50, 'tidal power turbine passes its first year
a tidal turbine in the firth has run for a full year without repair, and supplied 12% of the island.');
INSERT INTO search_text_content VALUES (51, 'island''s tidal turbine runs a year without repair
engineers say that the tidal power turbine has supplied the island for a year with no repair at all.');
INSERT INTO search_text_content VALUES (52, 'why sourdough starters go flat
bakers who feed a sourdough starter too rarely find that the bread no longer rises in the oven.');
INSERT INTO search_text_content VALUES (53, 'review of monday 9 march 2026
1 entry, about home and leisure.
home and leisure: “baked sourdough and read a novel in the garden.”');
INSERT INTO search_text_content VALUES (54, 'review of tuesday 10 march 2026
1 entry, about work.
nervousness: “back at work, and i feel anxious about the release.”
working late: “worked late.”');
INSERT INTO search_text_content VALUES (55, 'review of wednesday 11 march 2026
1 entry, about health.
sadness: “my knee has a strange pain.”
exercise: “went for a run in the rain.”');
INSERT INTO search_text_content VALUES (56, 'review of thursday 12 march 2026
1 entry, about money and home.
anger: “i was furious.”
arguing: “argued with my landlord about the rent.”');
INSERT INTO search_text_content VALUES (57, 'review of friday 13 march 2026
1 entry, about sleep and money.
nervousness: “worried about money.”
security (lacking): “worried about money”
rest (lacking): “couldn''t sleep.”
security was left open');
INSERT INTO search_text_content VALUES (58, 'review of saturday 14 march 2026
1 entry, about family, learning and leisure.
joy: “i was so happy.”
family, learning and leisure: “piano lesson, and lunch with mum.”');
INSERT INTO search_text_content VALUES (59, 'review of monday 16 march 2026
1 entry.
“saw a heron at zoë''s café  u1f642x  it didn''t move.  u9759x  u304bx  u306ax  u671dx 。”');
INSERT INTO search_text_content VALUES (60, 'review of the week from monday 9 march 2026
6 entries on 6 days.
home, on 2 days: “baked sourdough and read a novel in the garden.” (monday)
leisure, on 2 days: “baked sourdough and read a novel in the garden.” (monday)
money, on 2 days: “argued with my landlord about the rent.” (thursday)
nervousness, on 2 days: “back at work, and i feel anxious about the release.” (tuesday)
a high: “i was so happy.” (saturday)
a low: “back at work, and i feel anxious about the release.” (tuesday)');
INSERT INTO search_text_content VALUES (62, '
i love jazz');
INSERT INTO search_text_content VALUES (64, '
how long do i bake the sourdough loaf?
forty minutes [1].');
INSERT INTO search_text_content VALUES (65, 'tidal power
ask about the mooring.');
INSERT INTO search_text_content VALUES (67, '
what is wrong here?
check the key.');
INSERT INTO search_text_content VALUES (68, '
is anybody there?');
INSERT INTO search_text_content VALUES (69, '
how do large seals live?
walruses thrive on teamwork.');
INSERT INTO search_text_content VALUES (70, '
mended the lantern.');
INSERT INTO search_text_content VALUES (71, '
my bicycle is green');
INSERT INTO search_text_content VALUES (72, '
where should we go camping?
take the ferry to skye.');
INSERT INTO search_text_content VALUES (74, '
how long is the crossing?
about half an hour.');
INSERT INTO search_text_content VALUES (75, 'review of wednesday 18 march 2026
1 entry.
“mended the lantern.”');

DELETE FROM search_text_docsize;
INSERT INTO search_text_docsize VALUES (1, X'09');
INSERT INTO search_text_docsize VALUES (2, X'0C');
INSERT INTO search_text_docsize VALUES (3, X'0D');
INSERT INTO search_text_docsize VALUES (4, X'0A');
INSERT INTO search_text_docsize VALUES (5, X'06');
INSERT INTO search_text_docsize VALUES (6, X'0A');
INSERT INTO search_text_docsize VALUES (7, X'10');
INSERT INTO search_text_docsize VALUES (11, X'04');
INSERT INTO search_text_docsize VALUES (13, X'04');
INSERT INTO search_text_docsize VALUES (15, X'06');
INSERT INTO search_text_docsize VALUES (17, X'0A');
INSERT INTO search_text_docsize VALUES (18, X'0C');
INSERT INTO search_text_docsize VALUES (19, X'0A');
INSERT INTO search_text_docsize VALUES (20, X'0C');
INSERT INTO search_text_docsize VALUES (33, X'0E');
INSERT INTO search_text_docsize VALUES (35, X'0E');
INSERT INTO search_text_docsize VALUES (37, X'0A');
INSERT INTO search_text_docsize VALUES (38, X'0C');
INSERT INTO search_text_docsize VALUES (39, X'35');
INSERT INTO search_text_docsize VALUES (40, X'17');
INSERT INTO search_text_docsize VALUES (41, X'11');
INSERT INTO search_text_docsize VALUES (42, X'10');
INSERT INTO search_text_docsize VALUES (43, X'14');
INSERT INTO search_text_docsize VALUES (44, X'0F');
INSERT INTO search_text_docsize VALUES (45, X'18');
INSERT INTO search_text_docsize VALUES (46, X'09');
INSERT INTO search_text_docsize VALUES (47, X'0D');
INSERT INTO search_text_docsize VALUES (48, X'06');
INSERT INTO search_text_docsize VALUES (49, X'07');
INSERT INTO search_text_docsize VALUES (50, X'1B');
INSERT INTO search_text_docsize VALUES (51, X'1C');
INSERT INTO search_text_docsize VALUES (52, X'17');
INSERT INTO search_text_docsize VALUES (53, X'18');
INSERT INTO search_text_docsize VALUES (54, X'19');
INSERT INTO search_text_docsize VALUES (55, X'19');
INSERT INTO search_text_docsize VALUES (56, X'18');
INSERT INTO search_text_docsize VALUES (57, X'1E');
INSERT INTO search_text_docsize VALUES (58, X'1C');
INSERT INTO search_text_docsize VALUES (59, X'18');
INSERT INTO search_text_docsize VALUES (60, X'59');
INSERT INTO search_text_docsize VALUES (62, X'03');
INSERT INTO search_text_docsize VALUES (64, X'0B');
INSERT INTO search_text_docsize VALUES (65, X'06');
INSERT INTO search_text_docsize VALUES (67, X'07');
INSERT INTO search_text_docsize VALUES (68, X'03');
INSERT INTO search_text_docsize VALUES (69, X'09');
INSERT INTO search_text_docsize VALUES (70, X'03');
INSERT INTO search_text_docsize VALUES (71, X'04');
INSERT INTO search_text_docsize VALUES (72, X'0A');
INSERT INTO search_text_docsize VALUES (74, X'09');
INSERT INTO search_text_docsize VALUES (75, X'0B');

DELETE FROM search_text_config;
INSERT INTO search_text_config VALUES ('secure-delete', 1);
INSERT INTO search_text_config VALUES ('version', 5);
CREATE INDEX ix_conversations_updated_at ON conversations (updated_at);
CREATE INDEX ix_interaction_sessions_conversation_id ON interaction_sessions (conversation_id);
CREATE INDEX ix_interaction_sessions_result_status ON interaction_sessions (result_status);
CREATE INDEX ix_context_snapshots_session_id ON context_snapshots (session_id);
CREATE INDEX ix_emotion_signals_session_id ON emotion_signals (session_id);
CREATE INDEX ix_error_logs_session_id ON error_logs (session_id);
CREATE INDEX ix_llm_requests_session_id ON llm_requests (session_id);
CREATE INDEX ix_messages_session_id ON messages (session_id);
CREATE INDEX ix_tool_executions_session_id ON tool_executions (session_id);
CREATE INDEX ix_reminders_due_at ON reminders (due_at);
CREATE INDEX ix_outbound_requests_sent_at ON outbound_requests (sent_at);
CREATE INDEX ix_activity_spans_ended_at ON activity_spans (ended_at);
CREATE INDEX ix_activity_spans_started_at ON activity_spans (started_at);
CREATE INDEX ix_attachments_session_id ON attachments (session_id);
CREATE INDEX ix_proactive_message_log_shown_at ON proactive_message_log (shown_at);
CREATE INDEX ix_search_items_day ON search_items (day);
CREATE INDEX ix_search_items_embedded_with ON search_items (embedded_with);
CREATE INDEX ix_search_items_neighbours ON search_items (kind, thread, at);
CREATE INDEX ix_daily_reviews_status ON daily_reviews (status);
CREATE INDEX ix_journal_entries_fingerprint ON journal_entries (fingerprint);
CREATE INDEX ix_journal_entries_local_date ON journal_entries (local_date);
CREATE INDEX ix_journal_entries_received_at ON journal_entries (received_at);
CREATE INDEX ix_journal_entries_source ON journal_entries (source, source_message_id);
CREATE INDEX ix_search_embeddings_item_id ON search_embeddings (item_id);
CREATE INDEX ix_search_embeddings_scan ON search_embeddings (model, signs);
CREATE INDEX ix_weekly_reviews_status ON weekly_reviews (status);
CREATE INDEX ix_daily_review_signals_daily_review_id ON daily_review_signals (daily_review_id);
CREATE INDEX ix_daily_review_signals_review_date ON daily_review_signals (review_date);
CREATE INDEX ix_journal_entry_extractions_depth ON journal_entry_extractions (depth);
CREATE INDEX ix_citations_item_id ON citations (item_id);
CREATE INDEX ix_citations_session_id ON citations (session_id);
CREATE INDEX ix_preference_candidates_session_id ON preference_candidates (session_id);
CREATE INDEX ix_memories_candidate_id ON memories (candidate_id);
CREATE INDEX ix_memories_due_at ON memories (due_at);
CREATE INDEX ix_memories_subject ON memories (subject);
CREATE INDEX ix_memories_superseded_by ON memories (superseded_by);
CREATE TRIGGER search_items_stale AFTER UPDATE OF day ON search_items WHEN NEW.day IS NULL AND OLD.day IS NOT NULL BEGIN DELETE FROM search_text WHERE rowid = OLD.item_id; DELETE FROM search_embeddings WHERE item_id = OLD.item_id; END;
CREATE TRIGGER search_items_gone AFTER DELETE ON search_items WHEN OLD.day IS NOT NULL BEGIN DELETE FROM search_text WHERE rowid = OLD.item_id; END;
CREATE TRIGGER search_items_cited BEFORE DELETE ON search_items WHEN EXISTS (SELECT session_id FROM citations WHERE item_id = OLD.item_id) BEGIN UPDATE tool_executions SET result_summary = 'What this showed has since been erased or changed.', result_details = '' WHERE session_id IN (SELECT session_id FROM citations WHERE item_id = OLD.item_id) AND tool_name IN ('search', 'show_journal', 'show_review', 'list_memories', 'forget', 'remember'); UPDATE messages SET text = 'What this showed has since been erased or changed.' WHERE sender = 'ASSISTANT' AND session_id IN (SELECT session_id FROM interaction_sessions WHERE is_command AND session_id IN (SELECT session_id FROM citations WHERE item_id = OLD.item_id)); DELETE FROM citations WHERE item_id = OLD.item_id; END;
CREATE TRIGGER search_items_edited AFTER UPDATE OF day ON search_items WHEN NEW.day IS NULL AND NEW.kind IN ('journal', 'memory') BEGIN UPDATE tool_executions SET result_summary = 'What this showed has since been erased or changed.', result_details = '' WHERE session_id IN (SELECT session_id FROM citations WHERE item_id = OLD.item_id) AND tool_name IN ('search', 'show_journal', 'show_review', 'list_memories', 'forget', 'remember'); UPDATE messages SET text = 'What this showed has since been erased or changed.' WHERE sender = 'ASSISTANT' AND session_id IN (SELECT session_id FROM interaction_sessions WHERE is_command AND session_id IN (SELECT session_id FROM citations WHERE item_id = OLD.item_id)); DELETE FROM citations WHERE item_id = OLD.item_id; END;
CREATE TRIGGER interaction_sessions_index_new AFTER INSERT ON interaction_sessions WHEN NEW.result_status IS NOT NULL AND NEW.conversation_id IS NOT NULL AND NOT NEW.is_command BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('chat', NEW.session_id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER interaction_sessions_index_changed AFTER UPDATE OF result_status ON interaction_sessions WHEN NEW.result_status IS NOT NULL AND NEW.conversation_id IS NOT NULL AND NOT NEW.is_command BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('chat', NEW.session_id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER interaction_sessions_index_hidden AFTER UPDATE OF result_status ON interaction_sessions WHEN NOT (NEW.result_status IS NOT NULL AND NEW.conversation_id IS NOT NULL AND NOT NEW.is_command) BEGIN DELETE FROM search_items WHERE kind = 'chat' AND ref_id = OLD.session_id; END;
CREATE TRIGGER interaction_sessions_index_gone AFTER DELETE ON interaction_sessions BEGIN DELETE FROM search_items WHERE kind = 'chat' AND ref_id = OLD.session_id; END;
CREATE TRIGGER journal_entries_index_new AFTER INSERT ON journal_entries WHEN 1 BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('journal', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER journal_entries_index_changed AFTER UPDATE OF raw_text, received_at ON journal_entries WHEN 1 BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('journal', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER journal_entries_index_hidden AFTER UPDATE OF raw_text, received_at ON journal_entries WHEN NOT (1) BEGIN DELETE FROM search_items WHERE kind = 'journal' AND ref_id = OLD.id; END;
CREATE TRIGGER journal_entries_index_gone AFTER DELETE ON journal_entries BEGIN DELETE FROM search_items WHERE kind = 'journal' AND ref_id = OLD.id; END;
CREATE TRIGGER daily_reviews_index_new AFTER INSERT ON daily_reviews WHEN NEW.review_text != '' BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('daily_review', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER daily_reviews_index_changed AFTER UPDATE OF review_text ON daily_reviews WHEN NEW.review_text != '' BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('daily_review', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER daily_reviews_index_hidden AFTER UPDATE OF review_text ON daily_reviews WHEN NOT (NEW.review_text != '') BEGIN DELETE FROM search_items WHERE kind = 'daily_review' AND ref_id = OLD.id; END;
CREATE TRIGGER daily_reviews_index_gone AFTER DELETE ON daily_reviews BEGIN DELETE FROM search_items WHERE kind = 'daily_review' AND ref_id = OLD.id; END;
CREATE TRIGGER weekly_reviews_index_new AFTER INSERT ON weekly_reviews WHEN NEW.review_text != '' BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('weekly_review', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER weekly_reviews_index_changed AFTER UPDATE OF review_text ON weekly_reviews WHEN NEW.review_text != '' BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('weekly_review', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER weekly_reviews_index_hidden AFTER UPDATE OF review_text ON weekly_reviews WHEN NOT (NEW.review_text != '') BEGIN DELETE FROM search_items WHERE kind = 'weekly_review' AND ref_id = OLD.id; END;
CREATE TRIGGER weekly_reviews_index_gone AFTER DELETE ON weekly_reviews BEGIN DELETE FROM search_items WHERE kind = 'weekly_review' AND ref_id = OLD.id; END;
CREATE TRIGGER memories_index_new AFTER INSERT ON memories WHEN NEW.superseded_by IS NULL BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('memory', NEW.memory_id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER memories_index_changed AFTER UPDATE OF text, superseded_by ON memories WHEN NEW.superseded_by IS NULL BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('memory', NEW.memory_id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER memories_index_hidden AFTER UPDATE OF text, superseded_by ON memories WHEN NOT (NEW.superseded_by IS NULL) BEGIN DELETE FROM search_items WHERE kind = 'memory' AND ref_id = OLD.memory_id; END;
CREATE TRIGGER memories_index_gone AFTER DELETE ON memories BEGIN DELETE FROM search_items WHERE kind = 'memory' AND ref_id = OLD.memory_id; END;
CREATE TRIGGER journal_entries_new AFTER INSERT ON journal_entries BEGIN INSERT INTO journal_entry_extractions (journal_entry_id, status, created_at, updated_at) VALUES (NEW.id, 'PENDING', datetime('now'), datetime('now')); INSERT INTO daily_reviews (user_id, review_date, status, created_at, updated_at) VALUES (NEW.user_id, NEW.local_date, 'PENDING', datetime('now'), datetime('now')) ON CONFLICT (review_date, user_id) DO UPDATE SET status = 'PENDING'; END;
CREATE TRIGGER journal_entries_changed AFTER UPDATE OF raw_text, local_date ON journal_entries BEGIN DELETE FROM journal_entry_extractions WHERE journal_entry_id = OLD.id; DELETE FROM daily_review_signals WHERE review_date = OLD.local_date; UPDATE daily_reviews SET review_text = '', mood = NULL, status = 'PENDING' WHERE review_date = OLD.local_date; DELETE FROM daily_reviews WHERE review_date = OLD.local_date AND NOT EXISTS (SELECT 1 FROM journal_entries WHERE local_date = OLD.local_date); UPDATE weekly_reviews SET review_text = '', inputs_snapshot = '[]', status = 'PENDING' WHERE week_start_date = date(OLD.local_date, '-6 days', 'weekday 1'); INSERT INTO journal_entry_extractions (journal_entry_id, status, created_at, updated_at) VALUES (NEW.id, 'PENDING', datetime('now'), datetime('now')); INSERT INTO daily_reviews (user_id, review_date, status, created_at, updated_at) VALUES (NEW.user_id, NEW.local_date, 'PENDING', datetime('now'), datetime('now')) ON CONFLICT (review_date, user_id) DO UPDATE SET status = 'PENDING'; END;
CREATE TRIGGER journal_entries_gone AFTER DELETE ON journal_entries BEGIN DELETE FROM daily_review_signals WHERE review_date = OLD.local_date; UPDATE daily_reviews SET review_text = '', mood = NULL, status = 'PENDING' WHERE review_date = OLD.local_date; DELETE FROM daily_reviews WHERE review_date = OLD.local_date AND NOT EXISTS (SELECT 1 FROM journal_entries WHERE local_date = OLD.local_date); UPDATE weekly_reviews SET review_text = '', inputs_snapshot = '[]', status = 'PENDING' WHERE week_start_date = date(OLD.local_date, '-6 days', 'weekday 1'); END;
CREATE INDEX ix_cycles_start ON cycles (start);
CREATE INDEX ix_withings_heart_rate_datetime ON withings_heart_rate (datetime);
CREATE INDEX ix_withings_heart_rate_withings_id ON withings_heart_rate (withings_id);
CREATE INDEX ix_withings_weight_datetime ON withings_weight (datetime);
CREATE INDEX ix_withings_weight_withings_id ON withings_weight (withings_id);
CREATE INDEX ix_biomarker_results_report_id ON biomarker_results (report_id);
CREATE INDEX ix_sleep_cycle_id ON sleep (cycle_id);
CREATE INDEX ix_sleep_start ON sleep (start);
CREATE INDEX ix_workout_cycle_id ON workout (cycle_id);
CREATE INDEX ix_workout_start ON workout (start);
CREATE INDEX ix_recovery_sleep_id ON recovery (sleep_id);
CREATE INDEX ix_safety_audit_session_id ON safety_audit (session_id);
CREATE INDEX ix_briefs_page_id ON briefs (page_id);
CREATE INDEX ix_compile_runs_kind ON compile_runs (kind);
CREATE INDEX ix_compile_runs_source_id ON compile_runs (source_id);
CREATE INDEX ix_feeds_source_id ON feeds (source_id);
CREATE INDEX ix_knowledge_edges_from_id ON knowledge_edges (from_id);
CREATE INDEX ix_knowledge_edges_to_id ON knowledge_edges (to_id);
CREATE INDEX ix_source_files_source_id ON source_files (source_id);
CREATE INDEX ix_source_weightings_source_id ON source_weightings (source_id);
CREATE INDEX ix_wiki_link_candidates_from_id ON wiki_link_candidates (from_id);
CREATE INDEX ix_wiki_link_candidates_to_id ON wiki_link_candidates (to_id);
CREATE INDEX ix_wiki_patch_events_page_id ON wiki_patch_events (page_id);
CREATE INDEX ix_source_documents_digest ON source_documents (digest);
CREATE INDEX ix_source_documents_file_id ON source_documents (file_id);
CREATE INDEX ix_source_documents_identity ON source_documents (identity);
CREATE INDEX ix_source_documents_is_studied ON source_documents (is_studied);
CREATE INDEX ix_source_documents_recent ON source_documents (genre, dated_at);
CREATE INDEX ix_source_documents_source_id ON source_documents (source_id);
CREATE INDEX ix_feed_items_document_id ON feed_items (document_id);
CREATE INDEX ix_feed_items_source_id ON feed_items (source_id);
CREATE INDEX ix_source_passages_document_id ON source_passages (document_id);
CREATE INDEX ix_action_items_document_id ON action_items (document_id);
CREATE INDEX ix_action_items_passage_id ON action_items (passage_id);
CREATE INDEX ix_brief_items_brief_id ON brief_items (brief_id);
CREATE INDEX ix_brief_items_document_id ON brief_items (document_id);
CREATE INDEX ix_brief_items_passage_id ON brief_items (passage_id);
CREATE INDEX ix_wiki_claims_page_id ON wiki_claims (page_id);
CREATE INDEX ix_wiki_claims_passage_id ON wiki_claims (passage_id);
CREATE INDEX ix_wiki_mentions_document_id ON wiki_mentions (document_id);
CREATE INDEX ix_wiki_mentions_how ON wiki_mentions (how);
CREATE INDEX ix_wiki_mentions_key ON wiki_mentions ("key");
CREATE INDEX ix_wiki_mentions_passage_id ON wiki_mentions (passage_id);
CREATE INDEX ix_discourse_opportunities_brief_id ON discourse_opportunities (brief_id);
CREATE INDEX ix_discourse_opportunities_day ON discourse_opportunities (day);
CREATE INDEX ix_discourse_opportunities_memory_id ON discourse_opportunities (memory_id);
CREATE INDEX ix_discourse_opportunities_page_id ON discourse_opportunities (page_id);
CREATE INDEX ix_lint_findings_claim_id ON lint_findings (claim_id);
CREATE INDEX ix_lint_findings_memory_id ON lint_findings (memory_id);
CREATE INDEX ix_lint_findings_mention_id ON lint_findings (mention_id);
CREATE INDEX ix_lint_findings_other_claim_id ON lint_findings (other_claim_id);
CREATE INDEX ix_lint_findings_page_id ON lint_findings (page_id);
CREATE TRIGGER source_passages_index_new AFTER INSERT ON source_passages BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('source', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER source_passages_index_gone AFTER DELETE ON source_passages BEGIN DELETE FROM search_items WHERE kind = 'source' AND ref_id = OLD.id; END;
CREATE TRIGGER wiki_entries_index_changed AFTER UPDATE OF notes, title ON wiki_entries WHEN NEW.notes != '' BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('wiki', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER wiki_entries_index_hidden AFTER UPDATE OF notes, title ON wiki_entries WHEN NEW.notes = '' BEGIN DELETE FROM search_items WHERE kind = 'wiki' AND ref_id = OLD.id; END;
CREATE TRIGGER wiki_entries_index_gone AFTER DELETE ON wiki_entries BEGIN DELETE FROM search_items WHERE kind = 'wiki' AND ref_id = OLD.id; END;
CREATE TRIGGER wiki_claims_gone AFTER DELETE ON wiki_claims BEGIN UPDATE wiki_entries SET summary = NULL, reviewed = '' WHERE id = OLD.page_id; END;
CREATE INDEX ix_agent_versions_parent_id ON agent_versions (parent_id);
CREATE INDEX ix_agent_versions_undoes_id ON agent_versions (undoes_id);
CREATE INDEX ix_documents_workspace_id ON documents (workspace_id);
CREATE INDEX ix_comments_document_id ON comments (document_id);
CREATE INDEX ix_document_versions_document_id ON document_versions (document_id);
CREATE INDEX ix_policy_violations_policy_id ON policy_violations (policy_id);
CREATE INDEX ix_policy_violations_session_id ON policy_violations (session_id);
CREATE TRIGGER documents_index_new AFTER INSERT ON documents BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('draft', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER documents_index_changed AFTER UPDATE OF title, text ON documents BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('draft', NEW.id) ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''; END;
CREATE TRIGGER documents_index_gone AFTER DELETE ON documents BEGIN DELETE FROM search_items WHERE kind = 'draft' AND ref_id = OLD.id; END;
CREATE TRIGGER agent_versions_stay BEFORE UPDATE OF parent_id, undoes_id, knob, config, why ON agent_versions BEGIN SELECT RAISE(ABORT, 'A version cannot be changed.'); END;
COMMIT;
