#include <iostream>
#include <string>
#include <vector>
using namespace std;

string ime[60];
int t[60][5][5];

int main()
{
    int n, m;
    cin >> n;
    for (int k = 0; k < n; k++) {
        cin >> ime[k];
        for (int i = 0; i < 5; i++)
            for (int j = 0; j < 5; j++) cin >> t[k][i][j];
    }
    cin >> m;
    for (int q = 0; q < m; q++) {
        int x;
        cin >> x;
        for (int k = 0; k < n; k++)
            for (int i = 0; i < 5; i++)
                for (int j = 0; j < 5; j++)
                    if (t[k][i][j] == x) t[k][i][j] = 0;
    }
    vector<string> sol;
    for (int k = 0; k < n; k++) {
        for (int i = 0; i < 5; i++) {
            int s = 0;
            for (int j = 0; j < 5; j++) s += t[k][i][j];
            if (s == 0) { sol.push_back(ime[k]); break; }
        }
        for (int j = 0; j < 5; j++) {
            int s = 0;
            for (int i = 0; i < 5; i++) s += t[k][i][j];
            if (s == 0) { sol.push_back(ime[k]); break; }
        }
        int a = 0, b = 0;
        for (int i = 0; i < 5; i++) {
            a += t[k][i][i];
            b += t[k][i][4 - i];
        }
        if (a == 0 || b == 0) sol.push_back(ime[k]);
    }
    cout << sol.size() << endl;
    for (size_t i = 0; i < sol.size(); i++) cout << sol[i] << endl;
    return 0;
}
