from games.urls import history, lobby, table

urlpatterns = [*lobby.urlpatterns, *history.urlpatterns, *table.urlpatterns]
