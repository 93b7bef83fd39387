"""What the health feature announces to the windows and to other processes."""

from assistant.base.events import Topic

HEALTH_TOPIC = Topic("health")
