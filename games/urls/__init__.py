from games.urls import history, lobby, rules, table

urlpatterns = [*lobby.urlpatterns, *history.urlpatterns, *table.urlpatterns, *rules.urlpatterns]
